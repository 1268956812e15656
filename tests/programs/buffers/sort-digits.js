// Sorting by digits gives what comparing does, for spread, clustered and repeated keys.
let seed = 1;
const random = () => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) / 2 ** 32;
const shapes = [() => (random() - 0.5) * 2 ** 33, () => 2 ** Math.floor(random() * 60), () => Math.floor(random() * 3) - 1];
const compare = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
for (const Kind of [Int8Array, Uint16Array, Int32Array, Float32Array, Float64Array, BigInt64Array]) {
  const agrees = [0, 1, 31, 32, 33, 300, 3000].flatMap((length) =>
    shapes.map((shape) => {
      const array = Kind.from({ length }, () => (Kind === BigInt64Array ? BigInt(Math.floor(shape())) : shape()));
      const expected = array.toSorted(compare);
      return array.sort().every((value, index) => value === expected[index]);
    }),
  );
  console.log(Kind.name, agrees.filter(Boolean).length);
}
