import { measure } from "../lib/cases.js";

const over = (work) => (n) => {
  const big = 7n ** BigInt(n * 2);
  return () => Number(work(big) & 0xffffn);
};

await measure({
  "64-bit hashing": (n) => () => {
    let hash = 0xcbf29ce484222325n;
    for (let i = 0; i < n; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(i)) * 0x100000001b3n);
    return hash;
  },
  "modular arithmetic": (n) => () => {
    let value = 3n;
    for (let i = 0; i < n; i++) value = (value * value + 1n) % (2n ** 255n - 19n);
    return value;
  },
  "addition and shifts": over((big) => (big + big - 1n) >> 3n),
  "multiplication": over((big) => big * (big + 1n)),
  "division": over((big) => big / (big >> BigInt(big.toString(16).length * 2))),
  "to and from text": over((big) => BigInt(big.toString())),
});
