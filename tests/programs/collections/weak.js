// What may be held weakly, and what the weak collections answer while it lives.
function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name);
  }
}

const key = {};
const symbol = Symbol();
const map = new WeakMap([[key, 1], [symbol, 2], [Symbol.iterator, 3]]);
console.log(map.get(key), map.get(symbol), map.get(Symbol.iterator), map.get(1), map.has("a"), map.delete(null));
console.log(map.delete(key), map.has(key), map.getOrInsert(key, 4), map.getOrInsertComputed(key, () => 5));
const set = new WeakSet([key]);
console.log(set.has(key), set.has({}), set.delete(key), set.has(key));
console.log(new WeakRef(key).deref() === key, new WeakRef(symbol).deref() === symbol);

const registry = new FinalizationRegistry(() => {});
console.log(registry.register(key, "held", symbol), registry.unregister(symbol), registry.unregister(symbol));

for (const bad of [1, "a", null, Symbol.for("registered")]) {
  attempt(() => map.set(bad, 1));
  attempt(() => set.add(bad));
  attempt(() => new WeakRef(bad));
  attempt(() => registry.register(bad));
}
attempt(() => registry.register(key, key));
attempt(() => WeakMap.prototype.has.call(new Map(), key));
