// Sorting is stable, and puts undefined and then holes last.
const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, "throws", error.name);
  }
}

show("default", [10, 9, 1, "b", undefined, true, null, -1].sort());
const holey = [3, , undefined, 1].sort();
show("holes", [holey, Object.keys(holey), Object.keys([3, , 1].toSorted())]);
attempt("bad comparator", () => [].sort(null));
const untouched = [2, 1];
attempt("throwing comparator", () => untouched.sort(() => null.x));
show("untouched", untouched);

let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const patterns = {
  random: () => random(20),
  rising: (index) => index >> 1,
  falling: (index) => -(index >> 1),
  saw: (index) => index % 37,
};
for (const [name, key] of Object.entries(patterns)) {
  const verdicts = [0, 1, 2, 31, 32, 33, 65, 1000].map((length) => {
    const sorted = Array.from({ length }, (_, index) => ({ key: key(index), index })).sort((a, b) => a.key - b.key);
    return sorted.reduce((hash, item) => (hash * 31 + item.index) | 0, sorted.length);
  });
  show(name, verdicts);
}
