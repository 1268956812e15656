import { list, measure, numbers, sum, words } from "../lib/cases.js";

const overMap = (work) => (n) => {
  const map = new Map(list(n, (i) => [i, i]));
  return () => work(map, n);
};
const counting = (keysOf) => (n) => {
  const keys = keysOf(n);
  return () => {
    const map = new Map();
    for (const key of keys) map.set(key, (map.get(key) ?? 0) + 1);
    return map.size;
  };
};

await measure({
  "Map of numbers": counting(numbers),
  "Map of strings": counting(words),
  "Map of objects": counting((n) => list(n, () => ({}))),
  "Map under deletion": overMap((map, n) => {
    for (let i = 0; i < n; i++) {
      map.delete(i);
      map.set(i, i);
    }
    return map.size;
  }),
  "Map evicting its oldest": overMap((map) => {
    for (let i = 0; i < 500; i++) {
      const oldest = map.keys().next().value;
      map.delete(oldest);
      map.set(oldest, i);
    }
    return map.size;
  }),
  "Map iteration": overMap((map) => {
    let total = 0;
    for (const [key, value] of map) total += key + value;
    map.forEach((value) => (total += value));
    return total;
  }),
  "Map copy": overMap((map) => new Map(map).size),
  "Set to and from arrays": (n) => {
    const items = numbers(n);
    return () => [...new Set(items)].length;
  },
  "Set algebra": (n) => {
    const [a, b] = [new Set(numbers(n)), new Set(numbers(n / 2))];
    return () => a.union(b).size + a.intersection(b).size + a.difference(b).size;
  },
  "WeakMap": (n) => () => {
    const map = new WeakMap();
    const keys = list(n, () => ({}));
    for (const key of keys) map.set(key, 1);
    return sum(n, (i) => map.get(keys[i]))();
  },
});
