// Searching compares as the specification says, and joining copes with cycles.
const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, "throws", error.name);
  }
}

const object = {};
const mixed = [0, NaN, "ab", , undefined, null, 2n, object, 1.5, 2, "2"];
for (const wanted of [-0, NaN, "a" + "b".repeat(1), undefined, null, 2n, object, {}, 1.5, 4 / 2, "2", true]) {
  show(String(wanted), [mixed.indexOf(wanted), mixed.lastIndexOf(wanted), mixed.includes(wanted)]);
}
const ones = [1, 1, 1];
for (const from of [undefined, -1, -9, 1, 3, Infinity, -Infinity]) {
  show(`from ${from}`, [ones.indexOf(1, from), ones.lastIndexOf(1, from), ones.includes(1, from)]);
}
show("holes are undefined", [[,].includes(undefined), [,].indexOf(undefined)]);
show("join", [
  mixed.join(),
  [1, [2, [3]]].join("-"),
  [].join(),
  ["\u20ac", 0.5, -0].join(""),
  [1, 2].join(null),
  Array(3).join("ab"),
]);
const cycle = [1, 2];
cycle.push([cycle, 3]);
show("cycle", [cycle.join(), String(cycle)]);
attempt("symbol", () => [Symbol()].join());
show("no join", Array.prototype.toString.call({ join: 1 }));
show("localized", [{ toLocaleString: () => "x" }, null, "y"].toLocaleString());
