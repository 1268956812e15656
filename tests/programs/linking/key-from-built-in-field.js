// A property that a built-in makes, and that shares its name with one of the program's.
const name = ["to", "Upper", "Case"].join("");
for (const cursor of [{ message: 0 }, new Error(name)]) console.log(typeof "abc"[cursor.message]);
