// Uses that turn quadratic when a fast path is missed or a table degrades.
import { list, measure, numbers, sum, words } from "../lib/cases.js";

await measure({
  "dense array with a named property": (n) => () => {
    const items = [];
    items.label = "x";
    for (let i = 0; i < n; i++) items.push(i);
    while (items.length > 1) items.pop();
    return items[0];
  },
  "queue in a subclass of Array": (n) => {
    class Queue extends Array {}
    const queue = Queue.from(numbers(n / 5));
    return sum(n / 50, () => queue.push(queue.shift()));
  },
  "appending through length": (n) => () => {
    const items = [];
    for (let i = 0; i < n; i++) items[items.length++] = i;
    return items.length;
  },
  "appending by splice and push(...)": (n) => () => {
    const items = [];
    for (let i = 0; i < n; i += 4) {
      items.splice(items.length, 0, i, i);
      items.push(...[i, i]);
    }
    return items.length;
  },
  "draining by splice(0, 1)": (n) => () => {
    const items = numbers(n / 5);
    while (items.length > 1) items.splice(0, 1);
    return items[0];
  },
  "building by unshift": (n) => () => {
    const items = [];
    for (let i = 0; i < n / 5; i++) items.unshift(i);
    return items[0];
  },
  "methods of a sparse array": (n) => {
    const items = [];
    for (let i = 0; i < n / 10; i++) items[i * 2000] = i;
    return () => items.slice(0, 50).length + Object.values(items).length + items.indexOf(0);
  },
  "deleting elements": (n) => () => {
    const items = numbers(n);
    for (let i = 0; i < n; i++) delete items[i];
    return items.length;
  },
  "object as a queue": (n) => {
    const queue = {};
    let [head, tail] = [0, 0];
    while (tail < n) queue[tail++] = 1;
    return sum(n, () => {
      queue[tail++] = 1;
      return +delete queue[head++];
    });
  },
  "objects with keys of their own": (n) => {
    const keys = words(n);
    return sum(n, (i) => Object.keys({ [keys[i]]: i }).length);
  },
  "JSON with many keys": (n) => {
    const text = JSON.stringify(Object.fromEntries(words(n).map((word) => [word, 1])));
    return () => JSON.stringify(JSON.parse(text)).length;
  },
  "Map with aligned and fractional keys": (n) => () =>
    new Set(list(n, (i) => i * 65536)).size + new Set(list(n, (i) => i / 4)).size,
  "Map with BigInt keys": (n) => () => new Set(list(n, (i) => BigInt(i * 3))).size,
  "Set as a work list": (n) => () => {
    const pending = new Set([0]);
    for (const item of pending) {
      pending.delete(item);
      if (item < n) pending.add(item + 1);
    }
    return pending.size;
  },
  "clearing a Map": (n) => {
    const map = new Map(numbers(n).entries());
    return sum(n, (i) => (map.clear(), map.set(i, i).size));
  },
  "chain of WeakMap entries": (n) => () => {
    const map = new WeakMap();
    const first = {};
    for (let i = 0, key = first; i < n; i++) map.set(key, (key = {}));
    return map.has(first);
  },
  "views of one buffer": (n) => {
    const bytes = new Uint8Array(n);
    return () => list(n, (i) => bytes.subarray(i)).length;
  },
  "regexp on the rest of a text": (n) => {
    const text = words(n).join(" ") + " ";
    return () => {
      let count = 0;
      for (let rest = text; rest; count++) rest = rest.substring(/^\w+ /.exec(rest)[0].length);
      return count;
    };
  },
  "slices of wide text": (n) => {
    const text = "€" + words(n).join(" ");
    return sum(n, (i) => text.slice(i).indexOf(" ") + text.startsWith("w", i));
  },
  "trimming the end while appending": (n) => () => {
    let text = "";
    for (let i = 0; i < n / 10; i++) text = (text + "ab,").slice(0, -1);
    return text.length;
  },
  "sort of few distinct values": (n) => {
    const items = numbers(n).map((x) => x & 3);
    return () => items.toSorted((a, b) => a - b)[9];
  },
  "reactions on one promise": (n) => () => {
    let resolve;
    const promise = new Promise((settle) => (resolve = settle));
    const last = list(n, () => promise.then((x) => x)).at(-1);
    resolve(1);
    return last;
  },
});
