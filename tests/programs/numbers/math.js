// `Math`, `%`, `**` and ToInt32. Results whose last bit the specification leaves open are rounded.
const values = [
  0,
  -0,
  0.49999999999999994,
  0.5,
  -0.5,
  1,
  -1,
  2.5,
  -2.5,
  8,
  2 ** 32 + 5,
  2 ** 52 + 1,
  -1e300,
  NaN,
  Infinity,
];
for (const name of ["abs", "ceil", "floor", "round", "trunc", "sign", "sqrt", "fround", "f16round", "clz32"]) {
  console.log(name, ...values.map((x) => Math[name](x)));
}
const rounded = (x) => (x === 0 ? x : Number(x.toPrecision(12)));
for (const name of "acos acosh asin asinh atan atanh cbrt cos cosh exp expm1 log log1p log2 log10 sin sinh tan tanh".split(
  " ",
)) {
  console.log(name, ...[...values, -40536].map((x) => rounded(Math[name](x))));
}
console.log(Math.exp(1) === Math.E, Math.log(Math.E), Math.log2(8), Math.log10(1000), Math.cbrt(27), Math.atan2(0, -0));
console.log(Math.f16round(65519.9), Math.f16round(65520), Math.f16round(2 ** -25), Math.f16round(2 ** -25 * 1.0001));
const operands = [0, -0, 0.5, 1, -1, 2, 3, -3, -7.5, 2 ** 63, Infinity, -Infinity, NaN];
for (const x of operands) {
  console.log(...operands.map((y) => x % y), "|", x | 0);
  console.log(...operands.map((y) => rounded(x ** y)));
}
console.log(
  10 ** 308,
  10 ** -5,
  10 ** 22,
  2 ** -1074,
  2 ** 1024,
  5 ** 30,
  2 ** 0.5,
  1.0001 ** 10000,
  Math.pow("2", 10),
);
console.log(1e308 % 3, 5e-324 % 1e-323, 0.3 % 0.1, 1e21 | 0, (-(2 ** 31) - 1) | 0, Math.imul(0xffffffff, 5));
console.log(
  Math.max(),
  Math.min(),
  Math.max("3"),
  Math.max(0, -0),
  Math.min(0, -0),
  Math.max(1, 2, 3),
  Math.min(4, 3, 2, 1, 5),
);
const seen = [];
const noted = (n) => ({ valueOf: () => (seen.push(n), n) });
console.log(Math.max(noted(NaN), noted(1), noted(2), noted(3)), Math.hypot(noted(NaN), noted(-Infinity)), seen.join());
console.log(Math.hypot(), Math.hypot(3, 4), Math.hypot(3e200, 4e200), Math.max.length, String(Math));
const samples = new Set(Array.from({ length: 100 }, Math.random));
console.log(
  samples.size,
  [...samples].every((x) => x >= 0 && x < 1),
);

const wholes = [0, -0, 1, -2, 3, 7, 1e7, 2 ** 31, 2 ** 51 + 1, 2 ** 52 - 1, -(2 ** 52), 2 ** 53 + 2, 2 ** 62, 0.5];
for (const x of wholes) console.log(wholes.map((y) => (Object.is(x % y, -0) ? "-0" : x % y)).join(" "));
