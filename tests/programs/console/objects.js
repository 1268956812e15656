// Objects, classes and functions, as Node shows them.
class A {
  x = 1;
}
class B extends A {
  static y = 2;
}
console.log({}, [], new A(), new B(), A, B, class {}, A.prototype, B.prototype, Math, JSON);
console.log(
  function () {},
  async function f() {},
  function* g() {},
  async function* h() {},
  Object.assign(() => {}, { a: 1 }),
);
console.log(
  Object.setPrototypeOf(function q() {}, null),
  Object.create(null),
  Object.create(Object.create(null)),
);
console.log({ [Symbol("a")]: 1, "a-b": 2, 3: 4, $a: 1, _b: 1, ["__proto__"]: 1, "": 1, [Symbol.toStringTag]: "T" });
console.log({
  get g() {
    throw 1;
  },
  set s(_) {},
  get both() {
    throw 1;
  },
  set both(_) {},
});
console.log(
  new (class Tagged {
    get [Symbol.toStringTag]() {
      return "T";
    }
  })(),
);
console.log({ a: { b: { c: { d: 1 }, e: [1], f: new A(), g: new Map([[1, 1]]), h: {}, i: [], j: B, k: /a/ } } });
console.log({ a: { b: { c: 1 } } }, [[[[]]]], { a: { b: { c: {} } }, d: {} });
console.log(
  ["a'b", `a"'b`, "`\"'", "${\"'", "\n\t\b\f\r\v\0\x7f\x9f\\\ud800😀"],
  ["a".repeat(50) + "\n" + "b".repeat(40) + "\nc"],
);
for (let length = 58; length < 66; length++) {
  const text = "x".repeat(length);
  console.log(
    { a: text },
    [text, 1],
    Object.assign(new A(), { x: text }),
    Object.assign(() => {}, { a: text.slice(22) }),
  );
}
const cycle = { name: "outer" };
cycle.self = cycle;
cycle.inner = { list: [cycle] };
cycle.inner.again = cycle.inner;
console.log(cycle);
console.log(
  Object(1),
  Object("ab"),
  Object(1n),
  Object(Symbol("x")),
  Object(false),
  Object.assign(Object(-0), { a: 1 }),
);
console.log(new Date(0), new Date(NaN), new (class D extends Date {})(0), /a\/b/gi, "abc".match(/b/));
console.log(
  new Proxy(
    { a: 1 },
    {
      get() {
        throw 1;
      },
    },
  ),
  (function () {
    return arguments;
  })(1, 2),
);
console.log([{ [Symbol.for("nodejs.util.inspect.custom")]: (depth) => `custom\nat ${depth}` }]);
console.log(
  "%s|%s|%s|%d|%j|%j|%O",
  { a: { b: 1 } },
  [1, [2]],
  { toString: () => "own" },
  [5],
  { a: 1 },
  cycle,
  new A(),
);
console.log("%o", [1, { a: 2 }]);
console.group("group");
console.info({ a: 1 }, "two\nlines");
console.groupEnd();
console.dir({ a: { b: { c: { d: { e: 1 } } } } }, { depth: null });
