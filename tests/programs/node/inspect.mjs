// `util.inspect` with each of its options, and `util.format`.
import { format, formatWithOptions, inspect } from "node:util";

class Shape {
  sides = 3;
  get area() {
    return 6;
  }
}
function OldError() {
  this.message = "made by hand";
}
OldError.prototype = Object.create(Error.prototype);
const cycle = { list: [] };
cycle.list.push(cycle);

const SAMPLES = [
  [1234567.891234, -1234n, 1e21, "it's", null, undefined, true, Symbol("s"), new Date(0), , function f() {}, Shape],
  { b: { c: { d: { e: 1 } } }, a: "a line\nand another line that is long enough to be split from it, and then some more" },
  new Map([["z", new Set([3, 1, 2])], [{ key: "x".repeat(70) }, Object("boxed")]]),
  Object.assign(Array.from({ length: 26 }, (_, i) => i * 37), { z: 1, "a-b": 2 }),
  { shape: new Shape(), get value() { return { x: 1 }; }, get broken() { throw "no"; }, set broken(_) {} },
  [Uint8Array.of(1, 2, 3), new DataView(new ArrayBuffer(3)), Promise.resolve(4), new Map([[1, 2]]).entries()],
  [new Proxy({ a: 1 }, { has: undefined }), new OldError(), Object.assign(Buffer.from("ab"), { extra: [1] }), cycle],
];
for (const options of [
  { depth: 0 },
  { depth: null, breakLength: Infinity },
  { colors: true },
  { compact: true, breakLength: 50 },
  { compact: false, maxArrayLength: 2, maxStringLength: 5 },
  { compact: 1, sorted: true, getters: true, numericSeparator: true },
  { showHidden: true, showProxy: true, depth: 1, getters: "get", sorted: (a, b) => (a < b ? 1 : -1) },
]) {
  console.log(`-- ${Object.keys(options)}`);
  // Which hidden properties a function has is up to the engine.
  for (const sample of options.showHidden ? SAMPLES.slice(1) : SAMPLES) console.log(inspect(sample, options));
}

const custom = {
  [inspect.custom](depth, options, show) {
    return `${depth} ${options.depth} ${options.extra} ${options.stylize("s", "special")}\n${show([1], options)}`;
  },
};
console.log(inspect({ custom }, { extra: "passed", colors: true }), inspect(custom, { customInspect: false }));
console.log(inspect([[["deep"]]], false, 0, true), inspect([], true), inspect.custom === Symbol.for("nodejs.util.inspect.custom"));

console.log(format("%s %d %i %f %j %O %c%%", { a: [1] }, "0x10", 7.9, "1.5e1", { a: 1 }, "q", "css", "rest", [2]));
console.log(format("%o", [new Shape()]), format("%s %s %s", new Shape(), new Map(), Uint8Array.of(1)), format());
console.log(inspect(new Proxy(custom, {})));
console.log(formatWithOptions({ colors: true, numericSeparator: true }, "%d %s %O", 12345, 67890n, 1000, "text", null));

inspect.styles.number = "bgRed";
inspect.colors.grey = [1, 2];
inspect.defaultOptions.depth = 0;
inspect.defaultOptions = { colors: true };
console.log({ a: { b: 1 }, n: 1, u: undefined }, inspect.colors.gray);
