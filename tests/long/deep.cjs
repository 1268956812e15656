// Structures that are 100,000 levels deep. Each walk gives the right answer or a RangeError, according to the stack.
const assert = require("node:assert");
const util = require("node:util");

const DEPTH = 100_000;

function wrap(innermost, layer) {
  let value = innermost;
  for (let level = 0; level < DEPTH; level++) value = layer(value);
  return value;
}

function walk(name, expected, run) {
  let outcome;
  try {
    outcome = run() === expected;
  } catch (error) {
    outcome = error instanceof RangeError || error;
  }
  console.log(name, outcome);
}

const proxies = wrap({ x: 1 }, (target) => new Proxy(target, {}));
walk("proxy get", 1, () => proxies.x);
walk("proxy set", true, () => Reflect.set(proxies, "x", 1));
walk("proxy has", true, () => "x" in proxies);
walk("proxy keys", "x", () => Object.keys(proxies).join());
walk("proxy prototype", true, () => proxies instanceof Object);
walk("proxy isArray", false, () => Array.isArray(proxies));
walk("proxy inspect", true, () => util.inspect(proxies).includes("x: 1"));
walk("proxy handlers", 1, () => wrap({}, (handler) => new Proxy({}, handler)).x ?? 1);
const callable = wrap(Number, (target) => new Proxy(target, {}));
walk("proxy call", 1, () => callable("1"));
walk("proxy construct", 1, () => +new callable(1));

const bound = wrap(Number, (target) => Object.defineProperty(target.bind(null), "name", { value: "" }));
walk("bound call", 1, () => bound("1"));
walk("bound construct", 1, () => +new bound(1));
walk("bound instanceof", true, () => Object(1) instanceof bound);

const heir = wrap({ x: 1 }, Object.create);
walk("prototypes get", 1, () => heir.x);
walk("prototypes set", 1, () => (heir.y = 1));
walk("prototypes instanceof", true, () => heir instanceof Object);
walk("prototypes for-in", "yx", () => {
  let keys = "";
  for (const key in heir) keys += key;
  return keys;
});

const arrays = () => wrap([1], (inner) => [inner]);
const objects = () => wrap({}, (a) => ({ a }));
const text = "[".repeat(DEPTH + 1) + 1 + "]".repeat(DEPTH + 1);
walk("parse", 1, () => JSON.parse(text).length);
walk("parse unfinished", true, () => assert.throws(() => JSON.parse("[".repeat(DEPTH)), SyntaxError) ?? true);
walk("revive", 1, () => JSON.parse(text, (_, value) => value).length);
walk("stringify", text, () => JSON.stringify(arrays()));
walk("stringify objects", 6 * DEPTH + 2, () => JSON.stringify(objects()).length);
walk("join", "1", () => arrays().join());
walk("toLocaleString", "1", () => arrays().toLocaleString());
walk("flat", 1, () => arrays().flat(Infinity)[0]);
walk("structuredClone", 1, () => structuredClone(arrays()).length);
walk("structuredClone maps", 1, () => structuredClone(wrap(0, (inner) => new Map([[0, inner]]))).size);
walk("inspect", "[", () => util.inspect(arrays(), { depth: null, compact: true, breakLength: Infinity })[0]);
walk("format", "{", () => util.format("%j", objects())[0]);
walk("deepEqual", undefined, () => assert.deepEqual(objects(), objects()));
walk("deepStrictEqual", undefined, () => assert.deepStrictEqual(arrays(), arrays()));

function* delegate(inner) {
  yield* inner;
}
walk("yield*", 1, () => wrap([1], delegate).next().value);
walk("iterator helpers", 1, () => wrap([1].values(), (inner) => inner.take(1)).next().value);
walk("backtracking", true, () => /^(?:a|ab)*$/.test("ab".repeat(10 * DEPTH)));
walk("long pattern", true, () => new RegExp("a?".repeat(DEPTH / 20)).test("aaa"));
for (const [open, close, flags] of [["(", ")", ""], ["(?:a|b", ")*", ""], ["(?=", ")", ""], ["[", "]", "v"]]) {
  const nest = (depth) => new RegExp(open.repeat(depth) + "a" + close.repeat(depth), flags).test("a");
  walk(`nested ${open}`, true, () => nest(open === "[" ? 30 : 255));
  walk(`too nested ${open}`, true, () => {
    try {
      return nest(5000);
    } catch (error) {
      return error instanceof SyntaxError || error instanceof RangeError;
    }
  });
}

wrap(Promise.resolve(1), (inner) => new Promise((resolve) => resolve(inner))).then((it) => console.log("promises", it));
