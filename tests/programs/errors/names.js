// The names of functions in a trace.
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
const fail = () => {
  throw new Error("failed");
};
class Base {
  constructor(fails) {
    if (fails) fail();
  }
  method() {
    fail();
  }
  static create() {
    fail();
  }
  get value() {
    return fail();
  }
  set value(value) {
    fail(value);
  }
  #secret() {
    fail();
  }
  reveal() {
    this.#secret();
  }
}
class Derived extends Base {
  constructor(fails) {
    super(fails);
  }
}
class Implicit extends Base {}
function Old(fails) {
  if (fails) fail();
}
Old.prototype.method = function () {
  fail();
};
Old.create = function () {
  fail();
};
const literal = { method() { fail(); }, arrow: () => fail(), inner: {} };
literal.inner.assigned = function () {
  fail();
};
function* generate() {
  yield 1;
  fail();
}
show(() => new Base(true));
show(() => new Derived(true));
show(() => new Implicit(true));
show(() => new Base().method());
show(() => Base.create());
show(() => new Base().value);
show(() => (new Base().value = 1));
show(() => new Base().reveal());
show(() => new Old(true));
show(() => Old(true));
show(() => new Old(...[true]));
show(() => Reflect.construct(Old, [true]));
show(() => new Old().method());
show(() => Old.create());
show(() => literal.method());
show(() => literal.arrow());
show(() => literal.inner.assigned());
show(() => [1].map(function each() { fail(); }));
show(() => fail.bind(undefined)());
show(() => Array.from(generate()));
show(() => new (function () { fail(); })());
new Promise(function executor() { show(fail); });
