import assert, { AssertionError, strict } from "node:assert";
import strictDefault, { equal } from "assert/strict";

const report = (error) => console.log(`${error.name} ${error.code} ${error.operator} ${error.generatedMessage}\n${error.message}|`);
function check(code) {
  try {
    code();
    console.log("passed");
  } catch (error) {
    report(error);
  }
}
const raise = (error) => () => {
  throw error;
};
const count = (length) => Array.from({ length }, (_, index) => index);

console.log(strict === strictDefault, equal === assert.strictEqual, strict.strict === strict, assert.ok.name, typeof assert);
check(() => assert(1));
check(() => assert(0, "said why"));
check(() => assert.ok());
check(() => assert.ok(false, new RangeError("own error")));
check(() => assert.fail());
check(() => assert.fail("given"));
check(() => assert.equal(1));
check(() => assert.ifError(null));
check(() => assert.ifError(new Error("inner")));
check(() => assert.ifError(0));
check(() => assert.match("abc", /b/));
check(() => assert.match("abc", /d/));
check(() => assert.doesNotMatch("abc", /b/));
check(() => assert.match(1, /1/));

const pairs = [
  [1, "1"],
  [0, -0],
  [NaN, NaN],
  ["a long first string", "a long other string"],
  [123456789, 123456788],
  ["one\ntwo\nthree", "one\n2\nthree"],
  [{}, {}],
  [{}, []],
  [{ a: 1 }, null],
  [{ b: 2, a: 1 }, { a: 1, b: "2" }],
  [[1, 2], [1, 2, 3]],
  [new Map([[1, { x: 1 }]]), new Map([["1", { x: 1 }]])],
  [new Set([1, [2]]), new Set([[2], 1])],
  [new Date(0), new Date(1)],
  [new TypeError("a"), new TypeError("b")],
];
for (const [a, b] of pairs) for (const name of ["strictEqual", "deepStrictEqual", "deepEqual"]) check(() => assert[name](a, b));
for (const name of ["equal", "notEqual", "notStrictEqual", "notDeepEqual", "notDeepStrictEqual"]) {
  const same = { a: [1] };
  for (const [a, b] of [[1, 1], [1, 2], ["some text", "some text"], [same, same]]) check(() => assert[name](a, b));
}
for (const at of [5, 6, 7, 8, 15]) check(() => assert.deepStrictEqual(count(22), count(22).with(at, -1)));
check(() => assert.strictEqual(1, 2, "said why"));
check(() => assert.deepStrictEqual([1], [2], "said why"));
const [ring, otherRing] = [{}, {}];
[ring.next, otherRing.next] = [ring, otherRing];
check(() => assert.deepEqual(ring, otherRing));

const thrown = Object.assign(new TypeError("wrong"), { code: 7 });
const expectations = [undefined, TypeError, RangeError, /wrong/, /right/, () => true, function judge() {}, { code: 7, message: /wr/ }, { code: 8, message: /wr/ }, new TypeError("other"), 5];
for (const expected of expectations) check(() => assert.throws(raise(thrown), expected));
check(() => assert.throws(() => {}, TypeError, "said why"));
check(() => assert.throws(() => {}));
check(() => assert.doesNotThrow(raise(thrown)));
check(() => assert.doesNotThrow(raise(thrown), RangeError));
await assert.rejects(Promise.reject(thrown), TypeError);
await assert.rejects(async () => {}).catch(report);
await assert.rejects(() => 1).catch(report);
await assert.doesNotReject(async () => Promise.reject(thrown), "said why").catch(report);

const error = new AssertionError({ actual: 1, expected: 2, operator: "<" });
console.log(error instanceof Error, `${error}`, error.stack.split("\n")[0], Object.keys(error));
