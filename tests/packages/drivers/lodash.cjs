const _ = require("lodash");

const orders = _.times(200, (i) => ({ id: i, user: { name: `user ${i % 7}` }, total: (i * 37) % 101, tags: ["a", i % 3] }));
const byUser = _(orders).filter((it) => it.total > 20).groupBy("user.name").mapValues((list) => _.sumBy(list, "total"));
console.log(byUser.value());
console.log(_.orderBy(orders, ["total", "id"], ["desc", "asc"]).slice(0, 2));
const mixed = { date: new Date(0), map: new Map([[1, { a: [1] }]]), set: new Set("ab"), re: /x/gi, bytes: new Uint8Array(2) };
mixed.self = mixed;
const copy = _.cloneDeep(mixed);
console.log(copy, _.isEqual(copy, mixed), copy.map === mixed.map);
console.log(_.merge({ a: [{ b: 2 }] }, { a: [{ c: 3 }] }), _.set({}, "x[0].y['z z']", 1));
console.log(["déjà vu Again", "XMLHttpRequest2", "__foo_bar__"].map((it) => [_.camelCase(it), _.kebabCase(it), _.startCase(it)]));
console.log(_.truncate("a long line, with 😀 and more words", { length: 24, separator: /,? +/ }), _.escape("<a&b>"));
console.log(_.curry((a, b, c) => [a, b, c])(1)(_, 3)(2), _.flow(_.uniq, _.partialRight(_.chunk, 2))([1, 1, 2, 3]));
console.log(_.isNative(Math.max), _.isNative(_.map), _.isPlainObject(Object.create(null)), _.isError(new RangeError()));
