import { measure, numbers, sum } from "../lib/cases.js";

const over = (Kind, work) => (n) => {
  const array = Kind.from(numbers(n));
  return () => work(array, n);
};

await measure({
  "allocation": (n) => sum(n / 10, (i) => new Uint8Array(16 + (i & 63)).length),
  "subarray and set": over(Uint8Array, (bytes, n) => {
    for (let i = 0; i + 32 < n; i += 16) bytes.set(bytes.subarray(i + 16, i + 32), i);
    return bytes.length;
  }),
  "slice": over(Int32Array, (array) => array.slice(1).length),
  "fill and copyWithin": over(Int32Array, (array) => array.fill(7).copyWithin(1, 9)[1]),
  "conversion": over(Int32Array, (array) => new Float64Array(array)[9]),
  "from an array": (n) => {
    const items = numbers(n);
    return () => new Int32Array(items)[9];
  },
  "sort": over(Float64Array, (array) => array.slice().sort()[9]),
  "indexOf": over(Int32Array, (array) => array.indexOf(-1)),
  "map and reduce": over(Float64Array, (array) => array.map((x) => x * 2).reduce((a, b) => a + b)),
  "DataView": over(Int32Array, (array, n) => {
    const view = new DataView(array.buffer);
    let total = 0;
    for (let i = 0; i < n; i++) total ^= view.getUint32(i * 4);
    return total;
  }),
  "resize": (n) => () => {
    const buffer = new ArrayBuffer(0, { maxByteLength: n * 4 });
    for (let size = 0; size <= n * 4; size += 40) buffer.resize(size);
    return buffer.byteLength;
  },
  "base64": over(Uint8Array, (bytes) => Uint8Array.fromBase64(bytes.toBase64()).length),
});
