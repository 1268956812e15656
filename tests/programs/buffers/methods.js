// Typed array constructors and methods, with overlapping ranges and bad arguments.
const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, "throws", error.name);
  }
}

const fresh = () => Int16Array.of(1, 2, 3, 4, 5);
const cases = {
  subarray() {
    const array = fresh();
    const part = array.subarray(1, -1);
    part[0] = 9;
    return [array, part, [part.byteOffset, part.length]];
  },
  slice: () => [fresh().slice(-3), fresh().slice(3, 1)],
  copyWithin: () => [fresh().copyWithin(1, 0), fresh().copyWithin(0, 2, 4)],
  overlappingSet() {
    const array = fresh();
    array.set(new Uint8Array(array.buffer, 0, 4), 1);
    return [array];
  },
  setArrayLike() {
    const array = fresh();
    array.set([7, "8", { valueOf: () => 9 }], 2);
    return [array];
  },
  callbacks: () => [
    fresh().map((n) => n * 1e4),
    fresh().filter((n) => n % 2),
    [fresh().reduceRight((a, b) => a - b), fresh().findLast((n) => n < 3)],
  ],
  copies: () => [fresh().with(-1, 0), fresh().toReversed(), fresh().sort((a, b) => (a % 2) - (b % 2))],
  sources: () => [
    new Uint8Array(new Set([1, 2])),
    new Uint8Array({ length: 2, 1: 4 }),
    Uint8Array.from("12", (n) => n * 2),
    new Uint8Array("2"),
  ],
  iterators: () => [fresh().keys(), fresh().entries().drop(4)],
  tooLong: () => fresh().set([1, 2], 4),
  mixed: () => new BigInt64Array(fresh()),
  misaligned: () => new Int32Array(new ArrayBuffer(8), 2),
  ragged: () => new Int32Array(new ArrayBuffer(7)),
  outside: () => new Int32Array(new ArrayBuffer(8), 4, 2),
  negative: () => new Uint8Array(-1),
  withoutNew: () => Uint8Array(1),
};
for (const [name, action] of Object.entries(cases)) attempt(name, () => action().map((list) => [...list].join()));

class Pixels extends Uint8Array {}
const pixels = new Pixels(2);
show(
  "species",
  [pixels.slice(), pixels.subarray(), pixels.map((n) => n), pixels.toSorted()].map((array) => array instanceof Pixels),
);
