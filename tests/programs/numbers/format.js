// Numbers as text, in every notation and radix.
const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
};
const values = [0, -0, 1, -1, 0.5, 1.005, 2.5, -9.995, 0.000001, 1e-7, 123.456, 2 ** 31, 2 ** 53, -(2 ** 53), 1e21];
values.push(999999999999999900000, 0.1 + 0.2, 5e-324, 1.7976931348623157e308, -0.0001, NaN, Infinity, -Infinity);
for (const x of values) {
  console.log(String(x), x.toFixed(), x.toFixed(2), x.toExponential(), x.toExponential(1), x.toPrecision(3));
  if (!(Math.abs(x) > 1e30) && x !== 5e-324)
    console.log(x.toString(2), x.toString(16), x.toString(36), x.toLocaleString());
}
console.log((0.1).toFixed(100), (5e-324).toPrecision(100), (1e308).toExponential(100));
for (const method of ["toFixed", "toExponential", "toPrecision", "toString"]) {
  console.log(
    [-1, 101].map((digits) => attempt(() => (1)[method](digits))).join(),
    attempt(() => NaN[method](101)),
  );
  console.log(
    attempt(() => Number.prototype[method].call("1")),
    new Number(12.5)[method](2),
  );
}

let seed = 1;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
let hash = 0;
const mix = (value) => {
  const text = String(value);
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
};
const view = new DataView(new ArrayBuffer(8));
for (let i = 0; i < 300; i++) {
  view.setUint32(0, random(0x7ff00000));
  view.setUint32(4, random(2 ** 31) * 2);
  const x = i % 2 ? view.getFloat64(0) : random(1e9) / 10 ** random(12);
  mix([
    x,
    x.toFixed(random(30)),
    x.toExponential(random(30)),
    x.toPrecision(1 + random(30)),
    x.toString(2 + random(35)),
  ]);
  if (Number(String(x)) !== x || Number(x.toExponential(40)) !== x) console.log("no round trip", x);
}
console.log(hash);

for (const x of [0, -0, 0.5, -0.001, 1.005, 2.5, 1e-30, 0.1, 999.9995, 2 ** 52 - 0.5, 2 ** 53, 18446.744073709552]) {
  console.log([0, 1, 2, 3, 15, 19, 20].map((digits) => x.toFixed(digits)).join(" "));
}
