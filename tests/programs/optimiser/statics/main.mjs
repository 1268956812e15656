// Classes and constants that are made at build time are no different from those that are made at run time.
import { Base, early, settings } from "./base.mjs";

const describe = (object) =>
  Reflect.ownKeys(object)
    .map((key) => {
      const { value, get, set, ...flags } = Object.getOwnPropertyDescriptor(object, key);
      return `${String(key)}=${typeof value === "function" ? value.name : typeof value}/${get?.name}/${set?.name}/${Object.values(flags).map(Number).join("")}`;
    })
    .join(" ");

const order = [];
const computed = (key) => (order.push(key), key);
class Derived extends Base {
  static name() {}
  static count = 0;
  #secret() { return 5; }
  get size() { return this.#secret(); }
  twice() { return 1; }
  set size(value) { order.push(value); }
  twice() { return super.twice() + 2; }
  get replaced() { return 1; }
  replaced() { return 2; }
  2() {}
  [Symbol.iterator]() {}
  before() {}
  [computed("between")]() {}
  after() {}
  before() { return "again"; }
  static *generate() { yield 1; }
  static async wait() {}
}
console.log(describe(Derived));
console.log(describe(Derived.prototype));
console.log(describe(Base), describe(Base.prototype), order.join());

const instance = new Derived(3);
console.log(instance.size, instance.twice(), instance.before(), instance instanceof Base, Object.getPrototypeOf(Derived) === Base);
console.log([...Derived.generate()], Derived.inherited(), String(Base.inherited), early);

function sum(count) {
  let total = 0;
  for (let i = 0; i < count; i++) {
    if (i === 50) Base.prototype.twice = () => 100;
    if (i === 70) settings.step = 0.5;
    total += new Derived(i).twice() + settings.step;
  }
  return total;
}
console.log(sum(100));
settings.extra = [settings.step];
delete settings.label;
console.log(settings, settings.run === settings.run, settings.run());

const named = { [computed("key")]: class { method() {} } }.key;
const arrow = () => {};
arrow.mark = 1;
console.log(named.name, describe(named.prototype), describe(arrow), describe(class {}), describe(class extends null {}));

const each = [];
for (let i = 0; i < 2; i++) each.push(class { method() {} });
console.log(each[0] === each[1], each[0].prototype.method === each[1].prototype.method);

for (const attempt of [() => new Late(), () => late()]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name);
  }
}
class Late {}
const late = () => {};
