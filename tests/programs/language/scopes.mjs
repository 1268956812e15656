// Closures, dead zones and the bindings of loops.
const attempt = (f) => {
  try {
    return f();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
};

function readsLate() {
  return late;
}
console.log(attempt(readsLate), attempt(() => typeof late), early);
let late = 1;
var early = 2;
console.log(readsLate(), early);

function counter(start) {
  let count = start;
  return { up: () => ++count, nested: (step) => () => () => (count += step) };
}
const c = counter(5);
console.log(c.up(), c.nested(10)()(), c.up());

const seen = [];
for (let i = 0, first = () => i; i < 3; i++) seen.push(() => i + first());
for (const key in { a: 1, b: 2 }) seen.push(() => key);
for (let x of [7, 8]) seen.push(() => x++);
for (var v = 0; v < 2; v++) seen.push(() => v);
console.log(seen.map((f) => f()).join());

console.log(attempt(() => { for (const x of [x]); }));
console.log(attempt(() => { const k = 1; k = 2; }));
console.log(attempt(() => { z = 1; let z; }));
console.log(attempt(() => { undeclared = 1; }));
console.log(attempt(() => ((a = b, b) => a)()));
function jump(n) {
  switch (n) {
    case 0:
      let only = "set";
    case 1:
      return only;
  }
}
console.log(attempt(() => jump(0)), attempt(() => jump(1)));

function hoisted() {
  const before = attempt(outer);
  const value = 3;
  return [before, outer()].join("|");
  function outer() { return inner(); }
  function inner() { return value; }
}
console.log(hoisted());

function separate(a, read = () => a) {
  var a;
  const copied = a;
  a = "body";
  return [copied, a, read()].join();
}
console.log(separate("parameter"));
for (let i = 0; i < 2; i++) {
  let fresh;
  console.log(fresh);
  fresh = i;
}
console.log((function self(n) { return n ? n * self(n - 1) : 1; })(5));
