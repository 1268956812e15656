// match, matchAll, replace, search and split on unmodified patterns.
const show = (...values) => console.log(values.map((value) => JSON.stringify(value) ?? "undefined").join(" "));

for (const s of ["", "a1b22c", "😀1π"]) {
  for (const re of [/\d/, /\d+/g, /(\d)(x)?/g, /(?:)/g, /(?:)/gu, /\w/y, /\w/gy, /(?<n>\d)|$/g, /\d*/]) {
    show(s.match(re), s.search(re), s.split(re), s.split(re, 2), re.lastIndex);
    show(s.replace(re, "[$&|$1|$01|$10|$2|$0|$<n>|$<z>|$<|$`|$'|$$]"), s.replace(re, ""), re.lastIndex);
    show(s.replace(re, (...args) => JSON.stringify(args)), re.lastIndex);
    if (re.global) show([...s.matchAll(re)].map((m) => [m.index, ...m]));
  }
}
show("a.b".match("."), "a.b".search("b"), [..."aa".matchAll("a")].length, String("".matchAll("")));
show("a1b2".replace(/\d/g, (d) => "xyz".replace(/y/g, d)), "a1b2".replace(/(\d)/g, () => RegExp.$1));
