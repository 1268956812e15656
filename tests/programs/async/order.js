// Jobs run in the order of the specification. A ticking chain shows how many each step takes.
let tick = 0;
let clock = Promise.resolve();
for (let count = 0; count < 12; count++) clock = clock.then(() => tick++);
const note = (label) => (value) => console.log(tick, label, JSON.stringify(value));
const thenable = { then: (resolve) => resolve("thenable") };
class Derived extends Promise {}

const values = { primitive: 1, object: {}, promise: Promise.resolve(2), thenable, derived: Derived.resolve(3) };
for (const [name, value] of Object.entries(values)) {
  (async () => note(`await ${name}`)(await value))();
  (async () => value)().then(note(`return ${name}`));
  new Promise((resolve) => resolve(value)).then(note(`resolve ${name}`));
  Promise.resolve()
    .then(() => value)
    .then(note(`then ${name}`));
  Promise.resolve(0)
    .finally(() => value)
    .then(note(`finally ${name}`));
}
Promise.reject("reason")
  .then(note("never"))
  .finally(() => {})
  .catch(note("caught"));
queueMicrotask(() => note("microtask")(0));

const { promise, resolve, reject } = Promise.withResolvers();
for (const name of ["first", "second", "third"]) promise.then(note(name));
resolve("once");
reject("ignored");
const cycle = Promise.resolve().then(() => cycle);
cycle.catch((error) => note("cycle")(error.name));
new Promise(() => null.x).catch((error) => note("executor")(error.name));
Promise.resolve({
  get then() {
    throw "getter";
  },
}).catch(note("then getter"));
console.log("synchronous end");
