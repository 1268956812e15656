// A top-level loop leaves its fast body again and again, and must keep every live value each time that it returns.
const odd = JSON.parse('[1.5, "7", null, 3]');
const table = { first: 1, second: 2 };
let before = "kept";
let total = 0;
let pair = { low: 0, high: 0 };
for (let round = 0; round < 3000; round++) {
  if (round % 500 === 499) Reflect.set(table, "first", odd[(round / 500) & 3]);
  if (round % 500 === 3) Reflect.set(table, "first", round);
  for (let i = 0; i < 5; i++) total += table.first * i;
  pair = { low: pair.high, high: (pair.low + round) | 0 };
}
console.log(before, total, pair.low, pair.high);

function once(limit, ...rest) {
  let sum = 0;
  if (limit > 0) {
    for (const step of rest) sum += step;
    try {
      for (let i = 0; i < limit; i++) {
        Reflect.set(table, "second", i % 100 === 7 ? 0.25 : 2);
        sum += table.second;
        if (i === limit - 1) throw new RangeError(`at ${i}`);
      }
    } catch (error) {
      before += ` ${error.message}`;
    }
  }
  return [this, limit, rest.length, sum].join();
}
console.log(once.call("receiver", 2000, 1, 2, 3, 4), before);
