// Types are proven across functions only where every source of a value is known.
function fib(n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}
console.log(fib(15));

function twice(x) {
  return x + x;
}
console.log(twice(1), ["a"].map(twice)[0]);

function sum(a, b) {
  return a + b;
}
console.log(sum(1, 2), sum(1), sum("a", null), sum(true, null), sum(0.5, "b"));

function mapped(x) {
  arguments[0] = { valueOf: () => 7 };
  return x + 1;
}
console.log(mapped(1));

function viaCallee(x) {
  return x === 1 ? arguments.callee({ valueOf: () => 4 }) : x + 1;
}
console.log(viaCallee(1));

function* counter() {
  return 1;
}
async function later() {
  return 1;
}
function Point(x) {
  this.x = x + 1;
  return 1;
}
console.log(counter(), later(), new Point(1), new (new Point(2).constructor)("a"));

let changing = 1;
const show = () => changing + 1;
console.log(show());
[0].forEach(() => (changing = [2]));
console.log(show());

function early() {
  return late + 1;
}
try {
  early();
} catch (error) {
  console.log(error.name);
}
const late = 1;
console.log(early());

function fail() {
  throw new RangeError("no");
}
function checked(n) {
  return n < 0 ? fail() + "!" : n;
}
function withDefault(n, step = "s") {
  return n + step;
}
console.log(checked(1), withDefault(1, 2), withDefault(1), withDefault(...[[3], 4]));

function closures(flag) {
  const direct = (n) => (n < 2 ? 1 : n * direct(n - 1));
  const leaked = (n) => (n === 0 ? leaked : n + 1);
  let replaced = (n) => n + 1;
  const call = () => replaced(1);
  const first = call();
  if (flag) replaced = (n) => [n];
  const tooSoon = () => last(1);
  try {
    tooSoon();
  } catch (error) {
    console.log(error.name);
  }
  const last = (n) => n + 2;
  const tag = (n) => n + 1;
  console.log(direct(5), leaked(1), leaked(0)([5]), first, call(), tooSoon(), (() => tag(1) + tag`x`)());
}
closures(true);
