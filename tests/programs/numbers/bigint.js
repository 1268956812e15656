// BigInt operators around the edges of a digit, conversions and errors.
const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
};
let seed = 1;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
let hash = 0;
const mix = (value) => {
  const text = String(value);
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
};
const edges = [0n, 1n, 7n, 2n ** 63n, 2n ** 64n - 1n, 2n ** 64n, 2n ** 128n - 1n, 3n ** 90n, 7n ** 800n];
const values = [...edges, ...edges.map((value) => -value)];
for (const a of values) {
  for (const b of values) {
    mix([a + b, a - b, a * b, a & b, a | b, a ^ b, a < b, a === b, b && a / b, b && a % b]);
  }
  for (const count of [0n, 1n, 63n, 64n, 65n, 200n, -3n]) mix([a << count, a >> count]);
  for (const bits of [0, 1, 8, 64, 65, 128]) mix([BigInt.asIntN(bits, a), BigInt.asUintN(bits, a)]);
  mix([-a, ~a, a ** 3n, a.toString(2 + random(35)), BigInt(String(a))]);
  console.log(Number(a), a == Number(a), a < Number(a), hash);
}
console.log(2n ** 100n, (-255n).toString(16), 1234567n.toLocaleString(), BigInt(1e21), BigInt(true), Object(5n) + 1n);
console.log(
  1n < 1.5,
  -1n > -1.5,
  1n < NaN,
  1n >= NaN,
  5n < Infinity,
  1n == "1",
  2n > "x",
  -1n >> (2n ** 70n),
  0n << (2n ** 70n),
);
console.log(
  Number(2n ** 64n + 2049n),
  Number(2n ** 64n + 2048n),
  (-1n) ** (2n ** 70n),
  BigInt.asIntN(2 ** 53 - 1, -5n),
);
for (const text of ["", " 12 ", "-0", "+3", "0x1f", "-0x1", "0b", "1n", "1.0", "-"])
  console.log(attempt(() => BigInt(text)));
const faults = [
  () => 1n / 0n,
  () => 1n % 0n,
  () => 2n ** -1n,
  () => 1n >>> 0n,
  () => 1n << (2n ** 40n),
  () => BigInt(0.5),
];
faults.push(
  () => 3n ** (2n ** 40n),
  () => new BigInt(1),
  () => 1n.toString(37),
  () => BigInt.prototype.valueOf.call(1),
);
for (const fault of faults) console.log(attempt(fault));
