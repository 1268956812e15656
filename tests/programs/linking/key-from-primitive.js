// Keys that are no strings can still spell a name.
const read = (key) => typeof Number[key];
console.log(read(0), read(0 / 0));
const cursor = { true: 0 };
cursor[read(0) === "undefined"] = ["to", "Upper", "Case"].join("");
console.log(typeof "abc"[cursor.true]);
