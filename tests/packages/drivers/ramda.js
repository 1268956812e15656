import * as R from "ramda";

const people = R.times((i) => ({ name: `p${i}`, age: 15 + ((i * 13) % 50), home: { city: ["Oslo", "Lima", "Pune"][i % 3] } }), 60);
const adults = R.filter(R.where({ age: R.gte(R.__, 18) }));
console.log(R.pipe(adults, R.groupBy(R.path(["home", "city"])), R.map(R.pipe(R.pluck("age"), R.median)))(people));
console.log(R.over(R.lensPath([0, "home", "city"]), R.toUpper, R.take(2, people)));
console.log(R.transduce(R.compose(R.map(R.multiply(3)), R.reject(R.modulo(R.__, 2)), R.take(4)), R.flip(R.append), [], R.range(1, 99)));
console.log(R.sortWith([R.descend(R.prop("age")), R.ascend(R.prop("name"))], people)[0]);
console.log(R.uniq([1, "1", [1], [1], { a: NaN }, { a: NaN }, -0, 0]), R.toString({ b: [1, "x"], a: new Date(0) }));
console.log(R.mergeDeepRight({ a: { b: 1 } }, { a: { c: 2 } }), R.traverse(Array, (n) => [n, -n], [1, 2]), R.type(async () => {}));
