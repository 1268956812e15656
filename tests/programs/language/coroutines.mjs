// Generators, delegation, async functions and async generators.
const show = (...values) => console.log(JSON.stringify(values));
function* inner() {
  try {
    const sent = yield 1;
    yield sent;
  } catch (error) {
    yield `caught ${error}`;
  } finally {
    show("inner ends");
  }
  return "result";
}
function* outer(first = show("parameters")) {
  try {
    yield yield* inner();
    yield* [8, 9];
  } finally {
    yield "cleanup";
  }
}
let g = outer();
show(g.next(), g.next("sent"), g.throw("x"), g.next(), g.next(), g.return(5), g.next(), g.next());
g = outer(0);
show(g.next(), g.return(6), g.next());
const expression = function* () {};
show(expression() instanceof expression, outer(0) instanceof outer, expression.hasOwnProperty("prototype"));

async function* numbers() {
  try {
    yield 1;
    yield Promise.resolve(2);
    yield* [3, Promise.resolve(4)];
    yield 5;
  } finally {
    await null;
    show("numbers end");
  }
}
async function* relay() {
  return yield* numbers();
}
async function fails(a = missing) {}
const main = async () => {
  for await (const n of relay()) {
    show(n);
    if (n === 4) break;
  }
  try {
    await fails();
  } catch (error) {
    show(error.name);
  } finally {
    await 0;
  }
  return "done";
};
const pending = main();
Promise.resolve().then(() => show("tick 1")).then(() => show("tick 2")).then(() => show("tick 3"));
show(await pending);
