// The error constructors and what their objects hold.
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

for (const Type of [Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError]) {
  const error = new Type("message", { cause: 1 });
  show(
    error instanceof Error,
    String(error),
    error.stack.split("\n")[0],
    Reflect.ownKeys(error),
    String(Type()),
    Type.length,
  );
}
const aggregate = new AggregateError(new Set([1, 2]), "both");
show(aggregate.errors, aggregate.message, Object.keys(aggregate), Object.getPrototypeOf(AggregateError) === Error);
class Custom extends RangeError {
  name = "Custom";
}
show(String(new Custom(12)), Error.isError(new Custom()), Error.isError(Object.create(Error.prototype)));
const plain = { name: "Plain", message: "text" };
Error.captureStackTrace(plain);
show(plain.stack.split("\n")[0], Object.keys(plain), Error.stackTraceLimit);
show(Error.prototype.toString.call({ name: "", message: "only" }), Error.prototype.toString.call({}));
attempt(() => new Error(Symbol()));
attempt(() => missing);
