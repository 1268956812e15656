// Every site sees a change to the objects and prototypes that it has met before.
"use strict";
const show = (...values) =>
  console.log(values.map((v) => (typeof v === "object" ? JSON.stringify(v) : String(v))).join(" "));
function attempt(action) {
  try {
    show(action());
  } catch (error) {
    show(error.name + ":", error.message);
  }
}

const repeat = (action) => {
  let result;
  for (let i = 0; i < 5; i++) result = action();
  return result;
};
const top = {};
const middle = Object.create(top);
const leaf = Object.create(middle);
const read = () => repeat(() => leaf.x);
show(read());
top.x = 1;
show(read());
top.x = 2;
show(read());
middle.x = 3;
show(read());
Object.defineProperty(middle, "x", {
  get() {
    return this === leaf;
  },
});
show(read());
delete middle.x;
show(read());
Object.setPrototypeOf(middle, { x: 4 });
show(read());
Object.setPrototypeOf(leaf, null);
show(read());

function Point() {
  this.x = 1;
  this.y = 2;
}
const make = () => repeat(() => new Point());
show(make());
Object.defineProperty(Point.prototype, "y", {
  set(value) {
    this.z = value;
  },
  configurable: true,
});
show(make());
Object.defineProperty(Point.prototype, "y", { value: 0, writable: false });
attempt(make);
delete Point.prototype.y;
show(make());
const before = new Point();
for (let i = 0; i < 3; i++) Point.prototype = { version: i };
show(make().version, before instanceof Point, make() instanceof Point);

const assign = (object) => repeat(() => (object.x = 5));
const target = { x: 0 };
assign(target);
Object.freeze(target);
attempt(() => assign(target));
assign({});
attempt(() => assign(Object.preventExtensions({})));

const extra = (value) => repeat(() => value.extra);
show(extra("s"), extra(1), extra(true));
String.prototype.extra = "string";
Object.prototype.extra = "object";
show(extra("s"), extra(1), extra(true));
delete Object.prototype.extra;

const shapes = [];
for (let i = 0; i < 40; i++) {
  const object = {};
  for (let j = 0; j < i; j++) object["p" + j] = j;
  object.last = i;
  shapes.push(object);
}
let sum = 0;
for (let round = 0; round < 20000; round++) {
  const object = shapes[round % 40];
  object.last++;
  const fresh = Object.create({ inherited: [round] });
  sum += object.last + fresh.inherited[0] + fresh.inherited[0] + fresh.inherited[0];
}
show(sum);

const holey = [0, , 2];
show(repeat(() => holey[1]));
Array.prototype[1] = "inherited";
const seen = repeat(() => holey[1]);
Array.prototype.length = 0;
show(seen, holey[1]);
