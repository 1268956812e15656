// A long queue of young objects survives shifting, splicing and reversing.
const queue = [];
let total = 0;
for (let step = 0; step < 30000; step++) {
  queue.push({ step }, { step: -step });
  total = (total * 31 + queue.shift().step) | 0;
  if (step % 5000 === 0) queue.splice(1, 1, { step: 1 }, { step: 2 });
  if (step % 7000 === 0) queue.reverse().unshift({ step: 3 });
}
console.log(queue.length, total);
while (queue.length > 0) total = (total * 31 + queue.shift().step) | 0;
console.log(total, queue.shift());
