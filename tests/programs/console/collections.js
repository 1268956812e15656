// Arrays in columns, and the other containers.
const range = (length, item) => Array.from({ length }, (_, i) => item(i));
for (const length of [6, 7, 16, 17, 27, 100, 101, 102]) console.log(range(length, (i) => i * i));
console.log(
  range(30, (i) => "w".repeat(i % 9)),
  { nested: range(12, (i) => i / 7) },
  range(8, (i) => ({ i })),
);
console.log(
  range(9, (i) => (i === 4 ? "x".repeat(40) : i)),
  range(20, (i) => "漢".repeat(i % 3)),
  range(8, (i) => [i, [i]]),
);
console.log([, 1, , , 2, ,], Object.assign([1], { a: 1 }), new Array(200), Object.assign([], { 4000000000: 1 }));
console.log(
  class List extends Array {}.of(1),
  Object.setPrototypeOf([1], null),
  new Uint8Array(0),
  new Float64Array(9),
);
console.log(new BigInt64Array(2), new ArrayBuffer(3), new DataView(new ArrayBuffer(3), 1));
console.log(
  new Map(),
  new Set(),
  new Map([
    ["a", { b: 1 }],
    [{}, [2]],
  ]),
  new Set(range(30, (i) => i)),
  new WeakSet(),
);
console.log(new (class Table extends Map {})([[1, 2]]));
const map = new Map([
  [1, 2],
  [3, 4],
]);
const started = map.entries();
started.next();
console.log(
  started,
  map.keys(),
  map.values(),
  new Set([1]).entries(),
  new Set().values(),
  [].values(),
  (function* () {})(),
);
const rejected = Promise.reject(3);
rejected.catch(() => {});
console.log(Promise.resolve({ a: 1 }), new Promise(() => {}), rejected);
