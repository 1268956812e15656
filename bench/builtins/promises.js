import { list, measure } from "../lib/cases.js";

async function* count(n) {
  for (let i = 0; i < n; i++) yield i;
}
const next = async (x) => x + 1;

await measure({
  "await": (n) => async () => {
    let total = 0;
    for (let i = 0; i < n; i++) total = await next(total);
    return total;
  },
  "then": (n) => () => {
    let promise = Promise.resolve(0);
    for (let i = 0; i < n; i++) promise = promise.then((x) => x + 1);
    return promise;
  },
  "all": (n) => async () => (await Promise.all(list(n, (i) => new Promise((resolve) => resolve(i))))).length,
  "rejections": (n) => async () => (await Promise.allSettled(list(n, (i) => Promise.reject(i)))).length,
  "async generators": (n) => async () => {
    let total = 0;
    for await (const value of count(n)) total += value;
    return total;
  },
});
