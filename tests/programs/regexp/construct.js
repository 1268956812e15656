// The constructor, the accessors, compile and RegExp.escape.
const show = (...values) => console.log(values.map((value) => JSON.stringify(value) ?? "undefined").join(" "));
function thrown(run) {
  try {
    return run();
  } catch (error) {
    return error.name;
  }
}

const re = /a/gi;
show(RegExp(re) === re, new RegExp(re) === re, String(new RegExp(re, "y")), String(new RegExp()), String(RegExp(1)));
show(new RegExp("/[/]\\/\n\\\n\u2028").source, new RegExp("", "ysmigdu").flags, /a/v.unicodeSets, re.global, re.sticky);
show(RegExp.prototype.source, RegExp.prototype.global, RegExp.prototype.flags, RegExp[Symbol.species] === RegExp);
show(String(new RegExp({ [Symbol.match]: true, source: "b", flags: "m" })));
for (const [pattern, flags] of [["(", ""], ["a", "gg"], ["\\p{X}", "u"]]) {
  try {
    new RegExp(pattern, flags);
  } catch (error) {
    show(error.name, error.message);
  }
}
re.lastIndex = 3;
show(String(re.compile("b+", "y")), re.lastIndex, re.test("bb"), thrown(() => re.compile(/a/, "g")));
show(RegExp.escape("a.b-c d\n/\u2028é\ud800😀_1"), thrown(() => RegExp.escape(1)));
