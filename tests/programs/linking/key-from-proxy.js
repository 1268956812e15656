// A property that a proxy makes up.
const name = ["to", "Upper", "Case"].join("");
const made = new Proxy({}, { get: () => () => name });
for (const chooser of [{ choose: () => 0 }, made]) console.log(typeof "abc"[chooser.choose()]);
