// Iterators follow a table through additions, deletions, rebuilds and clearing.
let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

const set = new Set();
const iterators = [set.values(), set.values(), set.values()];
let checksum = 0;
let ends = 0;
for (let step = 0; step < 20000; step++) {
  const choice = random(1000);
  const shrinking = step % 4000 > 2000;
  if (choice === 0) set.clear();
  else if (choice < (shrinking ? 100 : 600)) set.add(random(300));
  else if (choice < 850) set.delete(random(300));
  else {
    const which = random(3);
    const { done, value } = iterators[which].next();
    if (done) (iterators[which] = set.values()), ends++;
    else checksum = (checksum * 31 + value) % 1000003;
  }
}
console.log(checksum, ends, set.size);

const ended = set.values();
while (!ended.next().done);
set.add("late");
console.log(ended.next().done);

const queue = new Set([0]);
let visits = 0;
for (const value of queue) {
  queue.delete(value);
  if (++visits < 1000) queue.add(value + 1);
}
console.log(visits, queue.size);

const cache = new Map();
for (let index = 0; index < 5000; index++) {
  const key = random(200);
  cache.delete(key);
  cache.set(key, index);
  if (cache.size > 50) cache.delete(cache.keys().next().value);
}
console.log([...cache.keys()].join());
