// Loops, spread and destructuring follow the protocol, also when it is patched midway.
const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, "throws", error.name);
  }
}

function counter(log, limit) {
  let count = 0;
  return {
    [Symbol.iterator]() {
      return this;
    },
    next: () => (log.push("next"), { done: count === limit, value: count++ }),
    return: () => (log.push("return"), {}),
  };
}
const uses = {
  all: (source) => [...source],
  leave(source) {
    for (const value of source) if (value === 1) return value;
  },
  fail(source) {
    for (const value of source) value.x.y;
  },
  two: ([a, b]) => [a, b],
  four: ([a, , , d]) => [a, d],
  rest: ([a, ...others]) => [a, others],
};
for (const [name, use] of Object.entries(uses)) {
  const log = [];
  attempt(name, () => use(counter(log, 3)));
  attempt(`${name} of an array`, () => use([0, 1, 2]));
  show(name, log);
}
attempt("not iterable", () => [...1]);
attempt("bad result", () => [...{ [Symbol.iterator]: () => ({ next: () => 1 }) }]);

const growing = [1];
for (const value of growing) if (value < 4) growing.push(value + 1);
show("growing", growing);
const ended = growing.entries();
show("entries", [...ended]);
growing.push(5);
show("stays ended", ended.next());

const prototype = Object.getPrototypeOf([].values());
for (const value of [1, 2, 3]) {
  prototype.return = function () {
    show("late return", [value, this.next()]);
    return {};
  };
  break;
}
delete prototype.return;
const next = prototype.next;
prototype.next = function () {
  const result = next.call(this);
  return { done: result.done, value: result.value * 2 };
};
const doubled = [...[1, 2], ...[3].values()];
prototype.next = next;
show("patched next", doubled);
