// Keys compare by SameValueZero, and keep the order in which they were added.
const show = (map) => [...map].map(([key, value]) => `${String(key)}=${value}`).join(" ");
function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name);
  }
}

const object = {};
const symbol = Symbol("s");
const keys = [1, 1.5, NaN, -0, "1", "", null, undefined, true, false, 2 ** 32, -1, 10n ** 30n, -1n, symbol, object];
const map = new Map(keys.map((key, index) => [key, index]));
console.log(map.size, show(map));
console.log(map.get(0.5 + 0.5), map.get(0 / 0), map.get(0), map.get(10n ** 15n * 10n ** 15n), map.get(1n), map.get({}));
console.log(Object.is([...map.keys()][3], 0), map.has(Symbol("s")), map.has(symbol), map.has(undefined));

const long = "a long key that is not stored flat";
map.set(long.slice(0, 20) + long.slice(20), "rope");
console.log(map.get(long), map.get(("\u0100" + long).slice(1)));

const small = new Map().set("a", 1).set("b", 2).set("c", 3).set("a", 4);
console.log(small.delete("b"), small.delete("b"), show(small.set("b", 5)));
console.log(small.getOrInsert("a", 9), small.getOrInsert("d", 9), small.getOrInsertComputed(-0, (key) => 1 / key));
small.forEach(function (value, key, owner) {
  console.log(this.name, key, value, owner === small);
}, { name: "receiver" });

console.log(show(Map.groupBy("abcde", (letter, index) => index % 2)));
class Doubling extends Map {
  set(key, value) {
    return super.set(key, 2 * value);
  }
}
console.log(show(new Doubling([[1, 2]])), String(small), String(small.keys()), Map.prototype.entries === small[Symbol.iterator]);

attempt(() => Map());
attempt(() => new Map([1]));
attempt(() => Map.prototype.get.call(new Set(), 1));
attempt(() => small.forEach(1));
attempt(() => small.keys().next.call(new Set().keys()));
