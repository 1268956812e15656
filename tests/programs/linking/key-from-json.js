// A property that only JSON text names.
const name = ["to", "Upper", "Case"].join("");
for (const cursor of [{ place: 0 }, JSON.parse(`{"place":"${name}"}`)]) console.log(typeof "abc"[cursor.place]);
