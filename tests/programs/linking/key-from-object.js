// A computed key that is an object.
const name = ["to", "Upper", "Case"].join("");
for (const cursor of [{ place: 0 }, { place: [name] }]) console.log(typeof "abc"[cursor.place]);
