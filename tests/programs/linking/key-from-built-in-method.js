// A built-in method that shares its name with one of the program's.
const name = ["to", "Upper", "Case"].join("");
for (const text of [{ trim: () => 0 }, ` ${name} `]) console.log(typeof "abc"[text.trim()]);
