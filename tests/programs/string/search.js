// Searching, splitting and replacing with plain strings.
const show = (...values) => console.log(values.map((value) => JSON.stringify(value) ?? "undefined").join(" "));
function thrown(run) {
  try {
    return run();
  } catch (error) {
    return error.name;
  }
}

for (const s of ["", "abcabc", "aπbπ", "aaaaaaaaaaaaaaaaaaaaaaaaab"]) {
  for (const part of ["", "a", "bc", "π", "aab", "abcabcd"]) {
    for (const i of [undefined, -1, 2, 4, 99]) {
      show(s.indexOf(part, i), s.lastIndexOf(part, i), s.includes(part, i), s.startsWith(part, i), s.endsWith(part, i));
    }
    show(s.split(part), s.split(part, 1), s.split(part, 0), s.replace(part, "[$&]"), s.replaceAll(part, "-"));
  }
}
show("abc".split(), "a1b".split(1), thrown(() => "a".includes(/a/)), thrown(() => "a".replaceAll(/a/, "")));
show("abc".replace("b", "$$|$`|$'|$1|$<x>|$"), "abab".replaceAll("b", (m, at, s) => m + at + s));
show("x".replace({ [Symbol.replace]: (s, r) => s + r }, "y"), "x".split({ [Symbol.split]: (s, n) => [s, n] }, 3));
