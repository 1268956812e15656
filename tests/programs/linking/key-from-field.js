// A computed key from a property that holds a Number at first.
const name = ["to", "Upper", "Case"].join("");
const cursor = { place: 0 };
const read = () => typeof "abc"[cursor.place];
console.log(read());
cursor.place = name;
console.log(read());
