// Moving the elements of arrays that are not plain, and dropping many from the front.
class Queue extends Array {}
class Inheriting extends Array {}
Inheriting.prototype[2] = "inherited";
const filled = (array) => Object.assign(array, Array.from({ length: 40 }, (_, i) => ({ i })));
const makers = [
  () => filled([]),
  () => filled(new Queue()),
  () => filled(new Inheriting()),
  () => Object.assign(filled([]), { label: "x" }),
  () => Object.defineProperty(filled(new Queue()), "length", { writable: false }),
  () => Object.defineProperty(filled(new Queue()), 5, { get: () => "got" }),
  () => Object.seal(filled(new Queue())),
  () => Object.preventExtensions(filled(new Queue())),
];
const steps = [(a) => a.shift(), (a) => a.splice(0, 7), (a) => a.push(1, 2), (a) => a.unshift(3), (a) => a.splice(0, 30)];
for (const make of makers) {
  const array = make();
  Reflect.deleteProperty(array, 2);
  for (const step of steps) {
    let result;
    try {
      result = JSON.stringify(step(array));
    } catch (error) {
      result = error.name;
    }
    console.log(result, array.length, Object.keys(array).length, JSON.stringify(array.slice(0, 3)));
  }
}
