// Each kind of typed array converts, sorts and searches its own way.
const numbers = [
  0,
  -0,
  1.5,
  2.5,
  -1,
  255.5,
  256,
  65519.9,
  65520,
  2 ** 31,
  2 ** 32 + 5,
  6e-8,
  2.9e-8,
  0.1,
  NaN,
  -Infinity,
];
const text = (array) => Array.from(array, (value) => (Object.is(value, -0) ? "-0" : String(value))).join(" ");
const kinds = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float16Array,
  Float32Array,
  Float64Array,
];
for (const Kind of kinds) {
  const array = new Kind(numbers);
  console.log(array[Symbol.toStringTag], Kind.BYTES_PER_ELEMENT, array.byteLength, text(array));
  console.log("  converted", text(new Kind(new Float64Array(numbers))) === text(array));
  console.log("  sorted", text(array.toSorted()));
  console.log(
    "  found",
    array.indexOf(256),
    array.indexOf(255),
    array.lastIndexOf(0),
    array.includes(NaN),
    array.indexOf(NaN),
    array.includes("0"),
  );
  console.log("  filled", text(new Kind(4).fill(-1.5, 1, 3).reverse()));
}
for (const Kind of [BigInt64Array, BigUint64Array]) {
  const array = Kind.of(0n, -1n, 2n ** 63n, 2n ** 64n + 3n, true);
  console.log(text(array), "|", text(array.toSorted()), array.indexOf(-1n), array.indexOf(3n), array.includes(3));
}
