// Binding, instances, lazy properties and arguments objects.
const show = (...values) =>
  console.log(values.map((v) => (typeof v === "object" ? JSON.stringify(v) : String(v))).join(" "));
function attempt(action) {
  try {
    show(action());
  } catch (error) {
    show(error.name);
  }
}

function Pair(a, b) {
  this.sum = a + b;
}
const Bound = Pair.bind(null, 1);
show(
  Bound.name,
  Bound.length,
  new Bound(2),
  new Bound(2) instanceof Pair,
  new Pair() instanceof Bound,
  "prototype" in Bound,
);
show(
  Object.getOwnPropertyDescriptor(Pair, "name"),
  Pair.prototype.constructor === Pair,
  String(Bound),
  String(Math.max),
);
show(Pair.toString());
const list = function () {
  return [].slice.call(arguments);
};
show(list.apply(null, { length: 2, 0: "a" }), list.apply(), list.call(0, 1, 2, 3, 4, 5), list.bind(0, 1, 2)(3, 4));
attempt(() => list.apply(null, 1));
show(Reflect.construct(Pair, [1, 2], Array) instanceof Array, 1 instanceof { [Symbol.hasInstance]: (n) => n });
attempt(() => ({}) instanceof (() => {}));
attempt(() => 1 instanceof 1);

function mapped(a, b, c) {
  a = 10;
  arguments[1] = 20;
  arguments[2] = 30;
  show(arguments[0], b, c, arguments.length, Object.keys(arguments), arguments.callee === mapped);
  delete arguments[0];
  arguments[0] = 11;
  Object.defineProperty(arguments, 1, { value: 21, writable: false });
  show(a, b, (b = 22), arguments[1], Object.prototype.toString.call(arguments));
}
mapped(1, 2);
(function (a) {
  "use strict";
  a = 2;
  show([...arguments], Reflect.ownKeys(arguments).map(String));
  attempt(() => arguments.callee);
})(1);

const frozen = Object.freeze({ a: 1 });
frozen.a = frozen.b = "text".c = 2;
show(frozen, delete frozen.a);
