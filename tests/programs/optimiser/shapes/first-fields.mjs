// Objects that start alike are read by one guard, whatever they gain later; objects that only seem to are not.
class Shape {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  move(by) {
    this.x += by;
    return this.x * 2 - this.y;
  }
}
class Circle extends Shape {
  radius = 1;
}
class Box extends Shape {
  constructor(x, y) {
    super(x, y);
    if (x > 2) this.wide = true;
  }
}

const shapes = [];
for (let i = 0; i < 90; i++) {
  const shape = new [Shape, Circle, Box][i % 3](i, 1);
  if (i % 2) shape.label = "late";
  if (i % 5 === 0) shape[`key${i}`] = i;
  shapes.push(shape);
}

function total(all) {
  let sum = 0;
  for (const shape of all) {
    try {
      sum += Shape.prototype.move.call(shape, 1);
    } catch (error) {
      sum += error instanceof TypeError ? 1000 : NaN;
    }
  }
  return sum;
}

// The analysis cannot follow these changes.
const unseen = (name, ...args) => Reflect.apply(Reflect.get(globalThis[JSON.parse('"Object"')], name), null, args);
console.log(total(shapes));
unseen("freeze", shapes[1]);
unseen("preventExtensions", shapes[2]);
unseen("defineProperty", shapes[3], "x", { get: () => 7, set() {} });
unseen("defineProperty", shapes[4], "x", { writable: false });
Reflect.deleteProperty(shapes[5], "x");
shapes[5].x = 3;
const heir = unseen("create", shapes[6]);
for (let round = 0; round < 3; round++) console.log(total(shapes), heir.x, heir.x * 2);
console.log(total(JSON.parse('[{"x":1,"y":2},{"y":2,"x":1},{"x":1,"y":2,"z":3},{"x":"1","y":2}]')));
const grown = JSON.parse("{}");
for (const key of ["x", "y"]) grown[key] = 4;
console.log(total([grown, Object.assign([], grown), Object.assign(() => {}, grown), new Proxy(grown, {})]));
