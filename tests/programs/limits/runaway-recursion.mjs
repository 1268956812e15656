// Recursion without end is a RangeError that the program can catch, by whatever way it recurses.
function attempt(name, run) {
  try {
    run();
    console.log(name, "returned");
  } catch (error) {
    console.log(name, error instanceof RangeError);
  }
}

const plain = (n) => plain(n + 1) + 1;
attempt("plain", () => plain(0));
const wide = (a, b, c, d, e, f) => wide(b, c, d, e, f, a * 1.5) + a * b + c * d + e * f;
attempt("wide", () => wide(1, 2, 3, 4, 5, 6));
attempt("constructor", () => { class Chain { constructor() { this.next = new Chain(); } } return new Chain(); });
attempt("field", () => { class Link extends Object { next = new Link(); } return new Link(); });
attempt("Reflect", () => { function Again() { Reflect.construct(Again, []); } Reflect.apply(Again, null, []); });

attempt("getter", () => ({ get x() { return this.x + 1; } }).x);
attempt("setter", () => { ({ set x(value) { this.x = value + 1; } }).x = 0; });
attempt("toString", () => `${{ toString() { return `${this}!`; } }}`);
attempt("valueOf", () => +{ valueOf() { return this * 2; } });
attempt("hasInstance", () => 1 instanceof { [Symbol.hasInstance](value) { return value instanceof this; } });
attempt("error", () => { const error = new Error(); error.name = error; return `${error}`; });

attempt("callback", () => { const walk = () => [1].map(walk); walk(); });
attempt("sort", () => { const compare = () => [2, 1].sort(compare); compare(); });
attempt("replace", () => { const replacer = () => "a".replace(/a/, replacer); replacer(); });
attempt("apply", () => { const spread = (...all) => spread(...all) + 1; spread(1, 2, 3, 4, 5); });
attempt("bound", () => { const bound = (() => bound() + 1).bind(null); bound(); });
attempt("generator", () => { function* nest() { yield* nest(); } nest().next(); });
attempt("iterator", () => [...{ [Symbol.iterator]() { return [...this]; } }]);
attempt("flat", () => { const cycle = []; cycle.push(cycle); cycle.flat(Infinity); });

attempt("proxy", () => { const loop = new Proxy({}, { get: (_, key) => loop[key] }); return loop.x; });
attempt("proxy as prototype", () => { const object = {}; Object.setPrototypeOf(object, new Proxy(object, {})); return object.x; });
attempt("endless prototypes", () => { const loop = new Proxy({}, { getPrototypeOf: () => loop }); return loop instanceof Date; });

attempt("toJSON", () => { const grow = () => ({ toJSON: () => [grow()] }); JSON.stringify(grow()); });
attempt("replacer", () => JSON.stringify(0, () => [0]));
attempt("reviver", () => JSON.parse("[0, 0]", function (key) { if (key === "0") this[1] = [0, 0]; }));
const endless = () => ({ get next() { return endless(); } });
attempt("structuredClone", () => structuredClone(endless()));

attempt("many arguments", () => Math.max(...Array(1e6).fill(0)));
attempt("many to apply", () => plain.apply(null, { length: 1e6 }));
attempt("many to construct", () => Reflect.construct(Array, Array(1e6)));

// The optimiser guesses a Number, and is wrong at every level.
const cells = [{ x: 1 }, { get x() { return add(cells[1]); } }];
const add = (cell) => cell.x + 1;
attempt("side exits", () => { for (let i = 0; i < 1000; i++) add(cells[i < 999 ? 0 : 1]); });

// Each handler runs on the way out, and the deepest have no room for what they try.
let opened = 0;
let nested = [];
for (let i = 0; i < 120; i++) nested = { nested };
const pattern = "(?:a|b".repeat(100) + ")*".repeat(100);
function descend() {
  opened++;
  try {
    return descend();
  } catch {
    return JSON.stringify(nested).length + new RegExp(pattern).source.length;
  } finally {
    opened--;
  }
}
console.log(descend(), opened);

const count = (n) => (n === 0 ? 0 : count(n - 1) + 1);
console.log(count(300));

const sink = async () => await sink();
await sink().catch((error) => console.log("async", error instanceof RangeError));
async function* pour() { yield* pour(); }
await pour().next().catch((error) => console.log("async generator", error instanceof RangeError));
