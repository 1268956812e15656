// What the generated cases share. Each case prints one line, of everything that it gave to `see`.
let seen = [];
function see(value) {
  seen.push(value);
}
// Gives its argument back by a way that the predictions cannot follow.
function hide(value) {
  return new Set([[value]]).values().next().value[0];
}
function show(value, depth) {
  if (typeof value === "function") return "function";
  if (typeof value === "string") return '"' + value + '"';
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  if (value instanceof Error) return value.name;
  if (depth === 0) return "object";
  const parts = Object.entries(value).map((entry) => entry[0] + ":" + show(entry[1], depth - 1));
  return (Array.isArray(value) ? value.length : "") + "{" + parts.join() + "}";
}
// A case that patches a built-in leaves the way back here.
const undo = [];
function check(name, body) {
  try {
    body();
  } catch (error) {
    see(error);
  }
  while (undo.length > 0) undo.pop()();
  const values = seen;
  seen = [];
  let line = name;
  for (let i = 0; i < values.length; i++) {
    try {
      line += " " + show(values[i], 2);
    } catch {
      line += " throws";
    }
  }
  seen = [];
  console.log(line);
}
