// A property whose value comes from a descriptor.
const name = ["to", "Upper", "Case"].join("");
const made = Object.create(null, { choose: { value: () => name } });
for (const chooser of [{ choose: () => 0 }, made]) console.log(typeof "abc"[chooser.choose()]);
