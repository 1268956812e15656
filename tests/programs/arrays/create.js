// The Array constructor and its statics.
const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, "throws", error.name);
  }
}

show("lengths", [Array().length, Array(3).length, new Array(1, 2).length, new Array("3").length, 0 in Array(3)]);
attempt("negative", () => new Array(-1));
attempt("fraction", () => Array(1.5));
show("huge", new Array(2 ** 32 - 1).length);
show("isArray", [[], {}, new Proxy([], {}), new Proxy(function () {}, {}), "a", Array.prototype].map(Array.isArray));
show("of", Array.of(7));
show("from holes", Object.keys(Array.from([1, , 3])));
show("from string", Array.from("a\u{1F600}b"));
show(
  "from array-like",
  Array.from({ length: 3, 1: "x" }, (value, index) => `${value}${index}`),
);
show(
  "from set",
  Array.from(
    new Set([1, 1, 2]),
    function (value) {
      return value * this.by;
    },
    { by: 3 },
  ),
);
attempt("from null", () => Array.from(null));
attempt("from bad mapper", () => Array.from([], 1));

class Stack extends Array {}
const stack = Stack.from([1, 2, 3]);
const derived = [
  stack,
  Stack.of(1),
  stack.map((x) => x),
  stack.filter(Boolean),
  stack.slice(1),
  stack.concat(4),
  stack.flat(),
];
show(
  "subclass",
  derived.map((array) => `${array instanceof Stack}:${array.length}`),
);
show(
  "copies are plain",
  [stack.toReversed(), stack.toSorted(), stack.with(0, 1)].map((array) => array instanceof Stack),
);
show("unscopables", [
  Object.getPrototypeOf(Array.prototype[Symbol.unscopables]),
  Object.keys(Array.prototype[Symbol.unscopables]).sort(),
]);
show(
  "method lengths",
  ["push", "concat", "splice", "slice", "reduce", "fill", "copyWithin", "indexOf", "flat"].map(
    (name) => Array.prototype[name].length,
  ),
);
