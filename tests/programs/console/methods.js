// Counters, timers and tables.

console.count();
console.count("a");
console.group("inside");
console.count();
console.countReset();
console.count();
console.table([{ a: 1, b: "two" }, { b: [1, 2, 3, 4, 5], c: { x: 1, y: 2, z: 3 }, 0: { x: 1 } }, 7]);
console.groupEnd();
console.table({ first: { a: "日本", b: null }, second: { a: () => {} } }, ["a", "missing"]);
console.table([[1, 2], [3]]);
console.table(new Map([["k", { a: 1 }]]));
console.table(new Set(["v"]));
console.table(new Map([[1, 2]]).keys());
console.table(Uint8Array.of(5));
console.table([]);
console.table("not tabular");
try {
  console.table([], "a");
} catch (error) {
  console.log(error.code, error.message);
}
console.dirxml({ a: 1 }, 2);
console.dir({ a: { b: 1 }, [Symbol.for("nodejs.util.inspect.custom")]: () => "custom" }, { depth: 0, colors: true });
console.time("unread");
console.clear();
console.timeStamp();
const { count } = console;
count("a");
