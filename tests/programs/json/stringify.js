// `JSON.stringify`, on plain data and on all that makes it run user code.
const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
};
const show = (...values) => console.log(attempt(() => JSON.stringify(...values)));
const plain = {
  a: [1, -0, 1.5, NaN, null, undefined, () => 1],
  b: { c: {}, d: [], e: undefined },
  1: true,
  [Symbol()]: 1,
};
for (const space of [undefined, 2, 20, "\t", "abcdefghijklm", new Number(1), -1]) {
  show(plain, null, space);
  console.log(JSON.stringify(plain, (key, value) => value, space) === JSON.stringify(plain, null, space));
}
show('"\\/\b\f\n\r\t\x01\x1f\x7f é € 😀 \ud800 \udc00\ud800 a long plain tail');
[undefined, Symbol(), () => 1, null, 1n, [, 1], new Map([[1, 2]]), new Uint8Array(2), /x/].forEach((value) =>
  show(value),
);
show([new Number(1), new String("s"), new Boolean(false), new Date(0), Object(Symbol())]);
show({
  a: { toJSON: (key) => key },
  b: [{ toJSON: (key) => typeof key }],
  get c() {
    return 3;
  },
});
show([Object.assign(() => 1, { toJSON: () => "function" }), Object.create({ toJSON: () => "inherited" })]);
show([{ toJSON: undefined }, { toJSON: () => 1 }, Object.defineProperty({}, "hidden", { value: 1 })]);
show([new Proxy([1], {}), new Proxy({ a: 1 }, { get: (_, key) => (key === "a" ? 2 : undefined) })]);
show({ b: 1, a: { a: 2, c: 3 }, 1: 4 }, ["a", 1, "a", new String("b"), {}]);
show({ a: 1, b: "x" }, function (key, value) {
  return typeof value === "number" ? Object.keys(this) : value;
});

show([JSON.rawJSON("1e1000"), JSON.isRawJSON(JSON.rawJSON(1)), JSON.isRawJSON({ rawJSON: "1" })]);

let deep = [];
for (let i = 0; i < 300; i++) deep = [deep];
console.log(JSON.stringify(deep).length);
const shared = {};
show([shared, shared]);
class Link {}
for (const length of [0, 1, 2, 3, 5]) {
  const first = new Link();
  let last = first;
  for (let i = 0; i < length; i++) last = last[Array.isArray(last) ? 0 : "next"] = i % 2 ? {} : [];
  last[Array.isArray(last) ? 0 : "back"] = first;
  show({ first });
}
BigInt.prototype.toJSON = function () {
  return String(this);
};
show([1n]);
Array.prototype.toJSON = () => "array";
show({ a: [] });
