// Errors, which have no stack frames.
Error.stackTraceLimit = 0;
class Problem extends Error {}
class CodedError extends Error {
  code = 1;
}
console.log(new Error("a"), new Error(), new Problem("b"), new CodedError("c"), [new TypeError("two\nlines")]);
console.log(new Error("outer", { cause: new RangeError("inner") }), new AggregateError([new Error("first")], "all"));
console.log(Object.assign(new Error("a"), { stack: "Error: a\n    at somewhere", extra: true }));
console.log("%s", new Error("formatted"));
