import { measure, numbers, scatter, words } from "../lib/cases.js";

const over = (work) => (n) => {
  const items = numbers(n);
  return () => work(items, n);
};

await measure({
  "push and pop": (n) => () => {
    const stack = [];
    for (let i = 0; i < n; i++) stack.push(i);
    let total = 0;
    while (stack.length) total += stack.pop();
    return total;
  },
  "shift as a queue": over((queue, n) => {
    for (let i = 0; i < n; i++) queue.push(queue.shift());
    return queue[0];
  }),
  "unshift": over((items) => {
    for (let i = 0; i < 20; i++) items.unshift(items.pop());
    return items.length;
  }),
  "splice": over((items, n) => {
    for (let i = 0; i < 20; i++) items.splice(n >> 1, 0, items.splice(n >> 2, 1)[0]);
    return items.length;
  }),
  "new Array(n)": (n) => () => {
    const items = new Array(n);
    for (let i = 0; i < n; i++) items[i] = i;
    return items[n - 1];
  },
  "filling backwards": (n) => () => {
    const items = [];
    for (let i = n - 1; i >= 0; i--) items[i] = i;
    return items[7];
  },
  "sparse": (n) => () => {
    const items = [];
    for (let i = 0; i < n; i++) items[scatter(i) * 100] = i;
    let total = 0;
    for (let i = 0; i < n; i++) total += items[scatter(i) * 100];
    return total + Object.keys(items).length;
  },
  "shrinking length": over((items) => {
    const copy = items.slice();
    while (copy.length > 1) copy.length--;
    return copy[0];
  }),
  "fill": (n) => () => new Array(n).fill(1).length,
  "slice and concat": over((items) => items.slice(1).concat(items, 1).length),
  "spread": over((items) => [...items, 1, ...items].length + Math.max(...items)),
  "Array.from": over((items, n) => Array.from(items).length + Array.from({ length: n }, (_, i) => i).length),
  "map, filter, reduce": over((items) => items.map((x) => x + 1).filter((x) => x & 1).reduce((a, b) => a + b)),
  "indexOf and includes": over((items) => items.indexOf(-1) + items.includes(-2)),
  "reverse": over((items) => items.reverse().length),
  "flat and flatMap": over((items) => items.flatMap((x) => [x, [x]]).flat().length),
  "join": over((items) => items.join(",").length),
  "sort by comparator": over((items) => items.slice().sort((a, b) => a - b)[9]),
  "sort by default": over((items) => items.slice().sort()[9]),
  "sort when sorted": over((items) => items.sort((a, b) => a - b)[9]),
  "sort strings": (n) => {
    const items = words(n);
    return () => items.toSorted()[9];
  },
});
