// Tables find object keys after they have moved, and weak tables keep what a live key leads to.
const map = new Map();
const weak = new WeakMap();
const keys = [];
const head = {};
const links = [head];
for (let index = 0; index < 1000; index++) links.push({ index });
// Added from the far end, so that no pair's key is known to be alive when it is first seen.
while (links.length > 1) {
  const link = links.pop();
  weak.set(links.at(-1), link);
}
const reference = new WeakRef(head);

let misses = 0;
for (let index = 0; index < 3000; index++) {
  const key = { index };
  keys.push(key);
  map.set(key, index);
  weak.set(key, { key });
  const doomed = {};
  weak.set(doomed, [doomed, new Array(2000).fill(index)]);
  const earlier = keys[(index * 7) % keys.length];
  if (weak.get(earlier).key !== earlier || !map.has(key)) misses++;
  if (index % 3 === 2) map.delete(keys[index - 1]);
}

let chain = 0;
for (let link = head; weak.has(link); link = weak.get(link)) chain++;
console.log(misses, map.size, keys.filter((key) => map.get(key) === key.index).length, chain, reference.deref() === head);
