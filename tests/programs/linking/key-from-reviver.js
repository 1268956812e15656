// A method that a reviver supplies.
const name = ["to", "Upper", "Case"].join("");
const made = JSON.parse('{"choose":1}', (key, value) => (value === 1 ? () => name : value));
for (const chooser of [{ choose: () => 0 }, made]) console.log(typeof "abc"[chooser.choose()]);
