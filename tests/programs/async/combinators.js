// Promise.all, allSettled, any, race and try.
const later = async (steps, value) => {
  while (steps-- > 0) await null;
  return value;
};
const failing = (steps, reason) => later(steps).then(() => Promise.reject(reason));
const inputs = {
  empty: () => [],
  values: () => new Set([later(3, "a"), "b", later(1, "c")]),
  mixed: () => [later(5, "a"), failing(0, "x")],
  failures: () => [failing(2, "x"), failing(0, "y")],
  invalid: () => 5,
};
const reasonOf = (error) => (error instanceof Error ? [error.name, error.errors] : error);
for (const method of ["all", "allSettled", "any", "race"]) {
  for (const [name, make] of Object.entries(inputs)) {
    Promise[method](make()).then(
      (value) => console.log(method, name, "fulfilled", JSON.stringify(value)),
      (error) => console.log(method, name, "rejected", JSON.stringify(reasonOf(error))),
    );
  }
}
Promise.try((a, b) => a + b, 1, 2).then((sum) => console.log("try", sum));
Promise.try(() => null.x).catch((error) => console.log("try", error.name));

class Counted extends Promise {
  static made = 0;
  constructor(executor) {
    super(executor);
    Counted.made++;
  }
}
Counted.all([1, Counted.resolve(2)]).then((values) => console.log("subclass", values.join(), Counted.made));
