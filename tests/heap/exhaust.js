// `exhaust.js WAY` prints a line, and then needs ever more memory in that way. With no way, it lists them.

const kept = [];
const piece = (n) => `${n}`.padEnd(1000, "x");

function forever(step) {
  for (let n = 0; ; n++) step(n);
}

function grow(first, next) {
  let value = first;
  forever((n) => (kept[0] = value = next(value, n)));
}

const WAYS = {
  list: () => grow(null, (next) => ({ next })),
  closures: () => grow(null, (next) => () => next),
  rope: () => grow("", (text, n) => text + piece(n)),
  flattening: () => forever((n) => kept.push(/y/.test((kept[2 * n] = piece(n).repeat(100) + piece(n))))),
  numbers: () => forever((n) => kept.push(n)),
  objects: () => forever((n) => kept.push({ n })),
  map: () => grow(new Map(), (map, n) => map.set(n, [n])),
  names: () => grow({}, (object, n) => Object.assign(object, { [`key${n}`]: n })),
  symbols: () => forever((n) => kept.push(Symbol.for(`${n}`))),
  ephemerons: () => grow(new WeakMap(), (map, n) => map.set(kept[1 + (n % 2)] ?? map, (kept[1 + (n % 2)] = {}))),
  bigints: () => forever((n) => kept.push(1n << BigInt(8000 + n))),
  json: () => forever((n) => kept.push(JSON.parse(`[${"[1],".repeat(20_000)}${n}]`))),
  joining: () => grow("x", (text) => [text, text].join()),
  patterns: () => forever((n) => kept.push(new RegExp(piece(n)))),
  smallBuffers: () => forever(() => kept.push(new Uint8Array(100))),
  promises: () => forever(() => Promise.resolve().then(piece)),
};

const way = process.argv[2];
console.log(way === undefined ? Object.keys(WAYS).join("\n") : "started");
try {
  WAYS[way]?.();
} finally {
  if (way !== undefined) console.log("the program went on");
}
