// exec, test, lastIndex, groups, indices and the legacy statics.
const show = (...values) => console.log(values.map((value) => JSON.stringify(value) ?? "undefined").join(" "));
function thrown(run) {
  try {
    return run();
  } catch (error) {
    return error.name;
  }
}

const m = /(?<year>\d{4})-(?<month>\d\d)(x)?/d.exec("on 2024-05 π");
show(m, m.index, m.input, m.groups, m.indices, m.indices.groups, Object.keys(m), Object.getPrototypeOf(m.groups));
show(RegExp.$1, RegExp.$3, RegExp.$9, RegExp.lastMatch, RegExp.lastParen, RegExp["$`"], RegExp.rightContext, RegExp.$_);
show(/x/.test("y"), RegExp.$2, /(b)/.test("abc"), RegExp.$1, RegExp.input);
show(/(?<a>x)|(?<a>y)/.exec("y").groups, /a/.exec("a").groups, /undefined/.test());
for (const re of [/a/g, /a/y, /a/]) {
  for (let i = 0; i < 4; i++) show(re.exec("aaba")?.index, re.lastIndex);
  re.lastIndex = { valueOf: () => 9 };
  show(re.test("a"), typeof re.lastIndex);
}
show(thrown(() => Object.freeze(/a/g).exec("a")), Object.freeze(/a/).test("a"));
show(thrown(() => RegExp.prototype.exec.call({}, "")), Object.getOwnPropertyDescriptor(/a/, "lastIndex"));
