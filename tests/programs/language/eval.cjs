// `eval` of constant text.
const x = "outer";
function declares() {
  const before = x;
  eval("var x = 'inner'; function read() { return this === globalThis && x; } let own = 1;");
  return [before, x, read(), typeof own, delete x, x].join();
}
function assigns(a) {
  eval("var a = arguments[0] + this.n");
  return a;
}
function strict() {
  "use strict";
  return [eval("var local = 1; local"), typeof local].join();
}
console.log(declares(), assigns.call({ n: 1 }, 2), strict());
console.log(eval("1; var v = 2;"), eval("1; if (false) 2;"), eval("do { 3; break; } while (false)"), eval("try { 4 } finally { 5 }"));
console.log((0, eval)("var shared = typeof x; this") === globalThis, shared, delete globalThis.shared);
for (const attempt of [() => eval(7), () => eval("1 +"), () => { let y; eval("var y"); }, () => eval("/(/")]) {
  try {
    console.log(attempt());
  } catch (error) {
    console.log(error.name);
  }
}
console.log((function (eval) { return eval("1 +"); })((text) => text));
