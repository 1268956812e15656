// A method under a computed name in a literal.
const name = ["to", "Upper", "Case"].join("");
const made = { [["cho", "ose"].join("")]: () => name };
for (const chooser of [{ choose: () => 0 }, made]) console.log(typeof "abc"[chooser.choose()]);
