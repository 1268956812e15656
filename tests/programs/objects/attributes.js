// Defining, sealing and freezing, and the errors of strict code.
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

const own = Object.getOwnPropertyDescriptor;
const object = Object.defineProperty({ a: 1 }, "b", { value: 2 });
show(own(object, "a"), own(object, "b"), own(object, "c"));
attempt(() => (object.b = 3));
attempt(() => delete object.b);
attempt(() => Object.defineProperty(object, "b", { value: 3 }));
attempt(() => Object.defineProperty(object, "b", { value: 2, writable: false }));
attempt(() => Object.defineProperty(object, "b", { get() {} }));
attempt(() => Object.defineProperty(object, "c", { get: 1 }));
Object.defineProperty(object, "a", { get: () => 7 });
show(Object.keys(own(object, "a")), object.a);
attempt(() => (object.a = 1));
Object.defineProperty(object, "a", { writable: true });
show(own(object, "a"), object.a);

for (const restrict of [Object.preventExtensions, Object.seal, Object.freeze]) {
  for (const value of [restrict({ 0: 1, a: 1 }), restrict([1, , 3])]) {
    show(Object.isExtensible(value), Object.isSealed(value), Object.isFrozen(value));
    show(Reflect.set(value, 0, 2), Reflect.set(value, 1, 2), Reflect.set(value, "length", 1), value);
    show(Reflect.deleteProperty(value, 0), Reflect.setPrototypeOf(value, null));
  }
}

const array = [1, 2, 3];
Object.defineProperty(array, 1, { configurable: false });
show(Reflect.set(array, "length", 0), array);
array.length = "4";
attempt(() => (array.length = -1));
Object.defineProperty(array, "length", { writable: false });
show(Reflect.set(array, 3, 0), Reflect.set(array, 4, 0), own(array, "length"));
const sparse = [];
sparse[4294967294] = 1;
sparse[4294967295] = 2;
show(sparse.length, Object.keys(sparse));
sparse.length = 5;
show(Object.keys(sparse));
const backwards = [];
for (let i = 9999; i >= 0; i--) backwards[i] = i;
show(
  backwards.length,
  backwards.reduce((a, b) => a + b),
);

const bytes = new Uint8Array(2);
bytes[0] = "7";
bytes[5] = bytes["-0"] = bytes[1.5] = bytes.NaN = bytes["1e3"] = 1;
show(Object.keys(bytes), bytes[0], own(bytes, 0), Reflect.defineProperty(bytes, 0, { writable: false }));

attempt(() => undefined.x);
attempt(() => null[0]);
attempt(() => (null.x = 1));
attempt(() => ("text".x = 1));
attempt(() => ("text"[0] = 1));
attempt(() => "x" in 1);
attempt(() => Object.setPrototypeOf(object, Object.create(object)));
attempt(() => Object.create(1));

class Secret {
  #value = 1;
  static read = (holder) => holder.#value++;
  static has = (holder) => #value in holder;
}
const secret = Object.freeze(new Secret());
show(Secret.read(secret), Secret.read(secret), Secret.has(Object.create(secret)), Reflect.ownKeys(secret));
attempt(() => Secret.read({}));
