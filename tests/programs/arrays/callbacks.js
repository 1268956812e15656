// Methods that take callbacks stay exact with holes, array-likes and callbacks that change the array.
const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, "throws", error.name);
  }
}

const methods = [
  "forEach",
  "map",
  "filter",
  "some",
  "every",
  "find",
  "findIndex",
  "findLast",
  "findLastIndex",
  "flatMap",
];
const receivers = {
  dense: () => [1, 2, 3, 4],
  holey: () => [1, , 3, ,],
  named: () => Object.assign([1, 2, 3], { extra: true }),
  like: () => ({ length: 4, 0: 1, 2: 3 }),
};
const changes = {
  nothing() {},
  shrink: (array) => void (array.length = 2),
  grow: (array) => void Array.prototype.push.call(array, 9),
  remove: (array) => void delete array[2],
  getter: (array) => void Object.defineProperty(array, 2, { get: () => 8, configurable: true }),
};
for (const [receiverName, make] of Object.entries(receivers)) {
  for (const [changeName, change] of Object.entries(changes)) {
    const row = methods.map((method) => {
      let visits = "";
      const result = Array.prototype[method].call(make(), (value, index, array) => {
        visits += index;
        change(array);
        return method === "every" ? value !== 3 : value === 3;
      });
      return `${visits}=${Array.isArray(result) ? `${Object.keys(result)}/${result.length}` : result}`;
    });
    console.log(receiverName, changeName, row.join(" "));
  }
}
const pair = (left, right) => `(${left} ${right})`;
show("reduce", [[1, 2, 3].reduce(pair), [, 2, , 3].reduce(pair), [].reduce(pair, 0), [1].reduce(pair, undefined)]);
show("reduceRight", [[1, 2, 3].reduceRight(pair), [1, , 3, ,].reduceRight(pair, 0)]);
attempt("reduce of nothing", () => [, ,].reduce(pair));
attempt("no callback", () => [].map());
show("flat", [[1, [2, [3, [4]]], , []].flat(), [1, [2, [3, [4]]]].flat(Infinity), [[1]].flat(0)]);

Array.prototype[1] = "inherited";
show("inherited element", [
  [0, , 2].map((value) => value),
  [0, , 2].indexOf("inherited"),
  [0, , 2].slice(),
  [...[0, , 2]],
]);
Array.prototype.length = 0;
