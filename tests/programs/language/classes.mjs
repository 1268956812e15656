// Fields, private members, static blocks, super and new.target.
const attempt = (f) => {
  try {
    return f();
  } catch (error) {
    return error.name;
  }
};
const x = "outer";
class Base {
  static count = 0;
  static #secret = 7;
  static { this.ready = Base.#hidden(); }
  static #hidden() { return this.#secret; }
  #value = 1;
  seen = x;
  ["a" + 1] = () => this.#value;
  constructor(x = this.seen) { this.x = x; this.made = new.target.name; Base.count++; }
  get #double() { return this.#value * 2; }
  set #double(n) { this.#value = n / 2; }
  #bump() { return (this.#double += 2); }
  bump() { return this.#bump(); }
  get label() { return `base ${this.x}`; }
  set label(text) { this.x = text; }
  static has(object) { return #value in object && #bump in object; }
  static read(object) { return object?.#value; }
}
class Derived extends Base {
  extra = super.bump();
  constructor(...args) {
    console.log(attempt(() => this));
    super(...args);
    console.log(this.extra);
  }
  get label() { return `${super.label}!`; }
  rename() { (() => { super.label = "renamed"; })(); }
  static has(object) { return !super.has(object); }
}
const d = new Derived("given");
d.rename();
console.log(Object.keys(d).join(), d.label, d.seen, d.made, d.a1(), d.a1.name, Base.ready, Base.count);
console.log(Base.has(d), Derived.has({}), Base.read(null), attempt(() => Base.read({})), attempt(() => Base()));

class Late extends Base {
  field = "set";
  constructor() {
    const call = () => super();
    call();
    console.log(this.field, attempt(call));
  }
}
new Late();
class Plain extends Base {}
console.log(new Plain(1).x, Plain.length, Object.getPrototypeOf(Plain) === Base, Object.keys(Base.prototype).length);
console.log(attempt(() => new (class extends Base { constructor() {} })()));
console.log(attempt(() => new (class extends Base { constructor() { return 1; } })()));
console.log(attempt(() => class extends (() => {}) {}), attempt(() => class Self extends Self {}));

const make = () => class { #own = 1; #method() {} static peek(o) { return o.#own; } static spoil(o) { o.#method = 1; } };
const [First, Second] = [make(), make()];
console.log(First.peek(new First()), attempt(() => First.peek(new Second())), attempt(() => First.spoil(new First())));
const child = { __proto__: { greet() { return this.name; } }, name: "child", greet() { return `${super.greet()}?`; } };
console.log(child.greet());
