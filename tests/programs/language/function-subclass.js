// The constant text that a subclass gives `Function` is compiled ahead, even through a mix-in.
const labelled = (base) => class extends base {};
class Action extends labelled(Function) {
  constructor(label) {
    super("return arguments.callee.call.apply(arguments.callee, arguments)");
    this.label = label;
  }
  call(...args) {
    return `${this.label} ${args}`;
  }
}
const [first, second] = [new Action("run"), new Action("stop")];
console.log(typeof first, first instanceof Action, first instanceof Function, first(1, 2), second(), Object.keys(first));

class Sum extends Function {
  constructor() {
    super("a", "b", "return a + b");
  }
}
console.log(new Sum()(2, 3), new Sum().name, new Sum().length, new Sum() === new Sum(), `${new Sum()}`);

// A base that never reaches `Function` just gets the text.
class Other extends ((_) => class { constructor(text) { this.text = text; } })(Function) {
  constructor() {
    super("return 1");
  }
}
console.log(new Other().text);
