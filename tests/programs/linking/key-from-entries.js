// A method that no code stores by name.
const name = ["to", "Upper", "Case"].join("");
const made = Object.fromEntries([[["cho", "ose"].join(""), () => name]]);
for (const chooser of [{ choose: () => 0 }, made]) console.log(typeof "abc"[chooser.choose()]);
