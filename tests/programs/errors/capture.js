// Error.captureStackTrace, Error.stackTraceLimit, and how the property behaves.
// Only the frames of this folder, with no directories.
function frames(stack) {
  const own = stack.split("\n").filter((line) => /^    at .*\.[cm]?[jt]s:\d+:\d+\)?$/.test(line));
  return own.map((line) => line.slice(7).replace(/[^ (]*\//, "")).join(" < ");
}
function show(code) {
  try {
    code();
    console.log("no error");
  } catch (error) {
    console.log(frames(error.stack));
  }
}
const heading = (error) => error.stack.split("\n")[0];
function Legacy(message) {
  this.message = message;
  Error.captureStackTrace(this, Legacy);
}
class Custom extends Error {
  constructor(message) {
    super(message);
    this.name = "Custom";
  }
}
class Deeper extends Custom {}
function capture(above) {
  const target = {};
  Error.captureStackTrace(target, above);
  return target;
}
function first(above) {
  return second(above);
}
function second(above) {
  return capture(above);
}
for (const above of [undefined, 1, capture, second, first, show]) console.log("above:", frames(first(above).stack));
for (const error of [new Legacy("old"), new Custom("new"), new Deeper("deep"), TypeError("called")]) {
  console.log(heading(error), frames(error.stack));
}

function recurse(depth) {
  return depth === 0 ? new Error("bottom") : recurse(depth - 1);
}
const count = (error) => error.stack.split("\n").filter((line) => line.includes("recurse")).length;
console.log(count(recurse(50)));
for (const limit of [0, 1, 2.9, -1, NaN, 30, Infinity]) {
  Error.stackTraceLimit = limit;
  console.log(limit, count(recurse(50)));
}
Error.stackTraceLimit = "3";
console.log(recurse(1).stack, Object.getOwnPropertyNames(recurse(1)));
Error.stackTraceLimit = 10;

const error = new Error("early");
const { get, set, ...attributes } = Object.getOwnPropertyDescriptor(error, "stack");
console.log(typeof get, typeof set, attributes, Object.keys(error), Reflect.ownKeys(error), Object.keys(Error));
error.message = "read";
console.log(heading(error));
error.message = "late";
console.log(heading(error), Object.create(error).stack === error.stack, get.call({}));
error.stack = 42;
console.log(error.stack, JSON.stringify(error), { ...error });
Error.captureStackTrace(error);
console.log(heading(error), frames(error.stack));
console.log(delete error.stack, error.stack);
const frozen = Object.freeze(new Error("frozen"));
console.log(heading(frozen), Object.isFrozen(frozen));
show(() => Error.captureStackTrace(frozen));
show(() => Error.captureStackTrace(1));
