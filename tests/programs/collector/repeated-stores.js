// Stores young cells into the same old places more often than the remembered set has room for.
globalThis.holder = { a: 0, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0 };
let total = 0;
for (let i = 0; i < 250_000; i++) {
  const to = holder;
  to.a = to.b = to.c = to.d = to.e = to.f = to.g = to.h = [i, i, i, i, i, i, i, i];
  total += to.d[0];
}
console.log(total);
