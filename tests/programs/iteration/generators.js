// Generators in each of their states.
const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, "throws", error.name);
  }
}

function* guarded() {
  try {
    yield (yield 1) * 2;
  } catch (error) {
    yield `caught ${error}`;
  } finally {
    yield "cleanup";
  }
  return "end";
}
for (const plan of ["nnnnn", "rn", "tn", "nrnn", "ntnnn", "nnnnrt"]) {
  const generator = guarded();
  const steps = [...plan].map((letter) => {
    try {
      const { value, done } = generator[{ n: "next", r: "return", t: "throw" }[letter]](5);
      return `${value}:${done}`;
    } catch (error) {
      return `threw ${error}`;
    }
  });
  show(plan, steps);
}
const shared = { value: 1, done: false };
function* delegating(source) {
  yield yield* source;
}
show("result passes through", delegating({ [Symbol.iterator]: () => ({ next: () => shared }) }).next() === shared);
show("nested", [...delegating(delegating(guarded()))]);
const running = (function* () {
  running.next();
})();
attempt("re-entered", () => running.next());
show("afterwards", running.next());
attempt("wrong receiver", () => running.next.call({}));
const GeneratorFunction = Object.getPrototypeOf(guarded);
show("tags", [String(guarded()), GeneratorFunction[Symbol.toStringTag], GeneratorFunction.constructor.name]);
