// Methods that change an array do the same to dense arrays as to array-likes.
const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, "throws", error.name);
  }
}

const describe = (list) =>
  Array.from({ length: list.length }, (_, index) => (index in list ? list[index] : "_")).join("");
const calls = [
  ["push"],
  ["push", 7],
  ["push", 7, 8, 9],
  ["pop"],
  ["shift"],
  ["unshift"],
  ["unshift", 7, 8],
  ["reverse"],
  ["splice"],
  ["splice", 2],
  ["splice", 1, 2],
  ["splice", 1, 1, 7, 8, 9],
  ["splice", -2, Infinity, 7],
  ["splice", 1, undefined, 7],
  ["fill", 7],
  ["fill", 7, 1, -1],
  ["fill", 7, 3, 1],
  ["copyWithin", 0, 2],
  ["copyWithin", 2, 0],
  ["copyWithin", 1, -2, -1],
  ["sort"],
  ["slice", 1, -1],
  ["slice", 3, 1],
  ["toReversed"],
  ["toSpliced", 1, 1, 7, 8],
  ["at", -1],
  ["at", 1.5],
];
for (const [method, ...args] of calls) {
  const row = [[], [5, 4, 3, 2, 1], [5, , 3, , 1, ,]].map((original) => {
    const outcomes = [original.slice(), { ...original, length: original.length }].map((receiver) => {
      const result = Array.prototype[method].apply(receiver, args);
      return `${describe(receiver)}>${typeof result === "object" ? describe(result) : result}`;
    });
    return outcomes.join("|");
  });
  console.log(`${method}(${args})`, row.join(" "));
}
for (const method of ["push", "pop", "shift", "unshift", "reverse", "fill", "sort"]) {
  attempt(`frozen ${method}`, () => Object.freeze([2, 1])[method]());
}
attempt("push past 2^53", () => Array.prototype.push.call({ length: 2 ** 53 - 1 }, 1));
attempt("push past 2^32", () => new Array(2 ** 32 - 1).push(1));
attempt("with out of range", () => [1].with(1, 0));

const shrinking = [1, 2, 3, 4];
show("shrunk by an argument", shrinking.fill(0, { valueOf: () => ((shrinking.length = 1), 2) }));
show("concat", describe([1].concat([2, , 3], 4, { length: 2, 0: 5, [Symbol.isConcatSpreadable]: true }, [[6]])));
