import { list, measure, sum } from "../lib/cases.js";

function add(a, b) {
  return this.base + a + b;
}
function forward() {
  return add.apply(this, arguments);
}
function* count(n) {
  for (let i = 0; i < n; i++) yield i;
}
const receivers = list(8, (base) => ({ base }));

await measure({
  "bind": (n) => {
    const bound = [];
    return sum(n, (i) => (bound[i & 7] = add.bind(receivers[i & 7], i)).length);
  },
  "bound calls": (n) => {
    const bound = receivers.map((receiver) => add.bind(receiver, 1));
    return sum(n, (i) => bound[i & 7](i));
  },
  "apply and arguments": (n) => sum(n, (i) => forward.call(receivers[i & 7], i, 1)),
  "generators": (n) => () => {
    let total = 0;
    for (const value of count(n)) total += value;
    return total;
  },
  "iterator helpers": (n) => () => count(n).map((x) => x + 1).filter((x) => x & 1).toArray().length,
  "throwing errors": (n) =>
    sum(n / 10, () => {
      try {
        throw new RangeError("out of range");
      } catch (error) {
        return error.message.length;
      }
    }),
});
