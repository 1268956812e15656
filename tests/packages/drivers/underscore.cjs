const _ = require("underscore");

const words = "the quick brown fox jumps over the lazy dog and the cat".split(" ");
console.log(_.chain(words).countBy().pairs().sortBy((pair) => -pair[1]).first(3).value());
console.log(_.groupBy(words, "length"), _.zip([1, 2], ["a", "b"]), _.flatten([1, [2, [3, [4]]]]));
const fibonacci = _.memoize((n) => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2)));
console.log(fibonacci(70), _.range(0, 20, 6), _.partition(_.range(6), (n) => n % 2));
console.log(_.isEqual({ a: [new Date(5), /x/] }, { a: [new Date(5), /x/] }), _.isEqual(new DataView(new ArrayBuffer(2)), 1));
(function () {
  console.log(_.isArguments(arguments), _.toArray(arguments), _.isMap(new Map()), _.isTypedArray(new Int8Array()));
})(1, 2);
console.log(_.defaults({ a: 1 }, { a: 2, b: 3 }), _.invert({ x: "y" }), _.unescape("&lt;b&gt;"), _.functions(_).length);
