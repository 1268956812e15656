// Operators and conversions over every pair of types.
"use strict";
const show = (...values) =>
  console.log(values.map((v) => (typeof v === "object" ? JSON.stringify(v) : String(v))).join(" "));
function attempt(action) {
  try {
    show(action());
  } catch (error) {
    show(error.name);
  }
}

const values = [undefined, null, true, 0, -1.5, NaN, "", "2", "b", 3n, Symbol.iterator, [], [2], { valueOf: () => 2n }];
const operators = [
  (a, b) => a + b,
  (a, b) => a - b,
  (a, b) => a * b,
  (a, b) => a / b,
  (a, b) => a % b,
  (a, b) => a ** b,
  (a, b) => a & b,
  (a, b) => a | b,
  (a, b) => a ^ b,
  (a, b) => a << b,
  (a, b) => a >> b,
  (a, b) => a >>> b,
  (a, b) => +(a < b),
  (a, b) => +(a <= b),
  (a, b) => +(a > b),
  (a, b) => +(a >= b),
  (a, b) => +(a == b),
];
function outcome(operator, a, b) {
  try {
    return String(operator(a, b));
  } catch (error) {
    return error.name[0] + "!";
  }
}
for (const operator of operators) show(values.map((a) => values.map((b) => outcome(operator, a, b))).join(" "));
for (const operator of [(a) => -a, (a) => +a, (a) => ~a, (a) => ++a, (a) => --a, (a) => `${a}`, (a) => typeof a]) {
  show(values.map((a) => outcome(operator, a)).join());
}

const hints = [];
const noisy = { [Symbol.toPrimitive]: (hint) => hints.push(hint) };
show(noisy + 1, noisy * 1, `${noisy}`, noisy == 4, { 5: "key" }[noisy], hints);
attempt(() => Object.create(null) + 1);
show([...values, () => {}, new Error(), new Date(0), /x/, Math].map((v) => Object.prototype.toString.call(v)));
show(
  Symbol.for("a") === Symbol.for("a"),
  Symbol.keyFor(Symbol.for("a")),
  Symbol.keyFor(Symbol("a")),
  Symbol().description,
);
show(
  new Boolean(false).valueOf(),
  Boolean(new Boolean(false)),
  Object(Symbol("s")).toString(),
  Object(1) instanceof Number,
);
