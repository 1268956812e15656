// The text of a direct `eval` may use what the code around it may, and no more.
function attempt(code) {
  try {
    return code();
  } catch (error) {
    return error.name;
  }
}
class Base {
  greet() { return "hello"; }
}
class Derived extends Base {
  #secret = 7;
  target = eval("new.target");
  counted = attempt(() => eval("arguments.length"));
  nested = eval("(function () { return arguments.length; })(1, 2)");
  constructor() {
    eval("super()");
    this.made = eval("new.target.name");
  }
  greet() { return eval("super.greet() + this.#secret + (#secret in this)"); }
  faults() {
    return [() => eval("super()"), () => eval("this.#other"), () => eval("(function () { super.x; })"), () => (0, eval)("new.target")];
  }
  static /* not its text */ describe() {}
}
const derived = new Derived();
console.log(derived, derived.greet(), derived.faults().map(attempt), String(Derived.describe));
console.log(attempt(() => eval("super.x")), (function () { "use strict"; return eval("#!line\n1"); })());

// Other names for the makers of code.
const run = eval;
const Generator = function* () {}.constructor;
const Later = Object.getPrototypeOf(async () => {}).constructor;
console.log(run("typeof derived"), globalThis.eval("1 + 1"), [...new Generator("a", "yield a; " + "yield -a;")(3)]);
console.log(attempt(() => Generator("a = yield", "")), attempt(() => Function("/(/")), String(Later("a", "b", "")));
Later("return await 5")().then(console.log);
{
  const run = (text) => text.length;
  console.log(run("not code"));
}
