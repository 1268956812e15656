// console.log shows the frames of an error, here with no directories.
function make(message, options) {
  const error = new RangeError(message, options);
  error.stack = error.stack.replace(/\(.*\//, "(");
  return error;
}
Error.stackTraceLimit = 1;
console.log(make("plain"));
console.log(Object.assign(make("with a property"), { code: 7 }));
console.log({ nested: make("inside") }, [make("listed")]);
console.log(make("outer", { cause: make("inner") }));
