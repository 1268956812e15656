// Reading characters and substrings, with every kind of index.
const show = (...values) => console.log(values.map((value) => JSON.stringify(value) ?? "undefined").join(" "));
function thrown(run) {
  try {
    return run();
  } catch (error) {
    return error.name;
  }
}

for (const s of ["", "héllo", "a😀\ud800"]) {
  for (const i of [0, 1, 2, -1, -0.5, 1.9, 9, NaN, Infinity, -Infinity, undefined, "1", 2 ** 32]) {
    show(s.charAt(i), s.charCodeAt(i), s.codePointAt(i), s.at(i), s.slice(i), s.slice(1, i), s.substring(3, i));
    show(s.substr(i), s.substr(1, i), s.substr(i, 2));
  }
}
show(String.prototype.charAt.call(123, 1), thrown(() => String.prototype.slice.call(null)));
show(String(), String(null), String(Symbol("a")), thrown(() => new String(Symbol())));
show(typeof new String("ab"), new String("ab").length, new String("ab")[1], new String("ab").valueOf());
show(thrown(() => String.prototype.toString.call({})), String.prototype.length, String.prototype.toString());
show(String.fromCharCode(), String.fromCharCode(65), String.fromCharCode(65601, 0x3c0, "66", -1));
show(String.fromCodePoint(0x1f600, 65), thrown(() => String.fromCodePoint(1.5)), thrown(() => String.fromCodePoint(-1)));
show(String.raw`a\n${1}b${2}`, String.raw({ raw: "xyz" }, 0), String.raw({ raw: [] }));
show([..."a😀\ud800b"], ""[Symbol.iterator]().next(), String(""[Symbol.iterator]()));
class Name extends String {}
show(new Name("ab") instanceof Name, new Name("ab").length);
