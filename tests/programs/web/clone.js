// structuredClone.

class Point {
  x = 1;
  get ignored() {
    return 2;
  }
}
const shared = { n: 1n };
const memory = new ArrayBuffer(8);
const original = {
  primitives: [undefined, null, -0, "é", true],
  sparse: Object.assign([1, , 3, , ], { named: 4 }),
  boxed: [Object(1), Object("s"), Object(false), Object(2n)],
  date: new Date(0),
  pattern: Object.assign(/a+/gi, { lastIndex: 2 }),
  map: new Map([[shared, new Set([shared])]]),
  views: [new Uint16Array(memory, 2, 2).fill(7), new DataView(memory, 1), Buffer.alloc(1)],
  point: new Point(),
  get computed() {
    delete this.removed;
    return shared;
  },
  removed: 1,
  [Symbol("dropped")]: 1,
};
original.self = original;
const copy = structuredClone(original);
console.log(copy);
console.log(copy.self === copy, copy.computed !== shared, copy.map.get(copy.computed).has(copy.computed));
console.log(copy.views[0].buffer === copy.views[1].buffer, copy.views[0].buffer !== memory, copy.pattern.lastIndex);

const error = Object.assign(new RangeError("too far", { cause: shared }), { extra: 1 });
const cloned = structuredClone(error);
console.log(cloned instanceof RangeError, cloned.message, cloned.cause, cloned.stack === error.stack, cloned.extra);
console.log(structuredClone(new (class Own extends Error {})()).constructor.name, structuredClone(new DOMException("m", "N")).name);

const moved = Uint8Array.of(1, 2);
console.log(structuredClone(moved, { transfer: [moved.buffer] }), moved.length, moved.buffer.detached);
console.log(structuredClone(new ArrayBuffer(1, { maxByteLength: 4 })).maxByteLength);

for (const args of [
  [],
  [() => 1],
  [{ deep: [Symbol("s")] }],
  [new WeakMap()],
  [Promise.resolve()],
  [new Proxy({}, {})],
  [[].values()],
  [new URL("a:b")],
  [moved.buffer],
  [1, 1],
  [1, { transfer: 1 }],
  [1, { transfer: [{}] }],
  [1, { transfer: [memory, memory] }],
]) {
  try {
    structuredClone(...args);
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
