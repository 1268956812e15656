// A property that only a pattern names.
const name = ["to", "Upper", "Case"].join("");
for (const cursor of [{ place: 0 }, /(?<place>.+)/.exec(name).groups]) console.log(typeof "abc"[cursor.place]);
