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
attempt("getter", () => ({ get x() { return this.x + 1; } }).x);
attempt("toString", () => `${{ toString() { return `${this}!`; } }}`);
attempt("constructor", () => { class Chain { constructor() { this.next = new Chain(); } } return new Chain(); });
attempt("callback", () => { const walk = () => [1].map(walk); walk(); });
attempt("apply", () => { const spread = (...all) => spread(...all) + 1; spread(1, 2, 3, 4, 5); });
attempt("bound", () => { const bound = (() => bound() + 1).bind(null); bound(); });
attempt("generator", () => { function* nest() { yield* nest(); } nest().next(); });
attempt("proxy", () => { const loop = new Proxy({}, { get: (_, key) => loop[key] }); return loop.x; });
attempt("toJSON", () => { const grow = () => ({ toJSON: () => [grow()] }); JSON.stringify(grow()); });
attempt("flat", () => { const cycle = []; cycle.push(cycle); cycle.flat(Infinity); });
const count = (n) => (n === 0 ? 0 : count(n - 1) + 1);
console.log(count(1000));
