// Destructuring, spread, chains, assignment operators, templates and names.
const show = (...values) => console.log(JSON.stringify(values));
const [a, , b = a + 1, [c, ...more] = "xyz", ...rest] = [1, 2, undefined, undefined, 5, 6];
show(a, b, c, more, rest);
const { p, q: { r = 4 } = {}, ["s" + 1]: s, 0: zero, ...others } = { p: 1, s1: 2, 0: 3, t: 5 };
show(p, r, s, zero, others);
let m = 1, n = 2;
const target = {};
[m, n] = [n, m];
({ m: target.first, n = 9 } = { m });
show(m, n, target, [0, ...[1, 2], , 3].length, Math.max(...[1, 5], 3), { a: 1, ...{ a: 2, b: 3 }, c: 4, b: 5 });

const order = [];
const note = (name, value) => (order.push(name), value);
({ [note("key", "k")]: note("target", {})[note("index", 0)] = note("default") } = note("source", {}));
show(order);

const o = { v: 1, f() { return this.v; }, none: null };
show(o?.f(), o.g?.(), o.none?.x.y.z, (o?.f)(), o?.["v"], delete o.none?.x, o.none ?? "d", 0 || null, 1 && 2);
o.none ??= 5; o.v &&= 7; o.v ||= note("never"); o.v **= 2; o.v >>>= 1;
let text = "5";
show(o, text++, text, -(2n ** 70n) + 123456789012345678901234567890n + "", typeof missing, void 0 === undefined);

const tag = (strings, ...values) => [strings, strings.raw, values];
const site = () => tag`a${1}\n${2}\u`;
show(site(), site()[0] === site()[0], Object.isFrozen(site()[0]), `${1}${[2, 3]}-${{ toString: () => "s", valueOf: () => 0 }}`);
show("\ud800x\ufffd".length, "\ud800".charCodeAt(0), /a(b)?/gi.flags, /\//.source);

const symbol = Symbol("sym");
let assigned, parenthesised;
assigned = () => {};
(parenthesised) = function () {};
const { fallback = class {} } = {};
const named = { method() {}, [symbol]: () => {}, 1: function () {}, get x() {}, own: function inner() {} };
show(assigned.name, parenthesised.name, fallback.name, named.method.name, named[symbol].name, named[1].name, named.own.name);
show(Object.getOwnPropertyDescriptor(named, "x").get.name, ((a, b = 1, c) => {}).length, ((...all) => all)(1, 2));
const table = () => [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, -8, "nine",
];
table()[0] = 9;
show(table()[0], table().slice(67));
