// A computed key in a small function that is only called directly.
const name = ["to", "Upper", "Case"].join("");
const read = (key) => typeof "abc"[key];
for (let i = 0; i < 2; i++) console.log(read(i === 0 ? i : name));
