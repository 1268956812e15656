// Held-out kernel: an order book behind a small event bus, with a cache of recent lookups.
import { Random } from "../lib/random.js";

const ROUNDS = 1500000;

class Bus {
  #listeners = new Map();
  on(name, listener) {
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
  }
  emit(name, ...details) {
    for (const listener of this.#listeners.get(name) ?? []) listener(...details);
  }
}

function remembering(limit, compute) {
  const recent = new Map();
  return (key) => {
    const value = recent.has(key) ? recent.get(key) : compute(key);
    recent.delete(key);
    recent.set(key, value);
    if (recent.size > limit) recent.delete(recent.keys().next().value);
    return value;
  };
}

function insert(side, order, isBetter) {
  let at = side.length;
  while (at > 0 && !isBetter(order, side[at - 1])) at--;
  side.splice(at, 0, order);
  if (side.length > 48) side.shift();
}

const bus = new Bus();
const feeOf = remembering(64, (trader) => 1 + (trader % 5));
const book = { bids: [], asks: [] };
let totals = { trades: 0, volume: 0, fees: 0 };

bus.on("trade", (price, amount) => {
  totals = { ...totals, trades: totals.trades + 1, volume: totals.volume + price * amount };
});
bus.on("trade", (price, amount, trader) => {
  totals = { ...totals, fees: totals.fees + feeOf(trader) };
});

function submit({ buys, price, amount, trader }) {
  const [own, other] = buys ? [book.bids, book.asks] : [book.asks, book.bids];
  while (amount > 0 && other.length > 0) {
    const best = other.at(-1);
    if (buys ? best.price > price : best.price < price) break;
    const filled = Math.min(amount, best.amount);
    bus.emit("trade", best.price, filled, trader);
    amount -= filled;
    best.amount -= filled;
    if (best.amount === 0) other.pop();
  }
  if (amount > 0) insert(own, { price, amount }, buys ? (a, b) => a.price > b.price : (a, b) => a.price < b.price);
}

const random = new Random(5);
for (let round = 0; round < ROUNDS; round++) {
  submit({
    buys: random.chance(0.5),
    price: random.int(990, 1010),
    amount: random.int(1, 20),
    trader: random.below(90),
  });
}
console.log("ledger", totals.trades, totals.volume, totals.fees);
