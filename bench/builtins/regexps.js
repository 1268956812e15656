import { measure, sum, words } from "../lib/cases.js";

const over = (work) => (n) => {
  const text = words(n).join(" ");
  return () => work(text);
};

await measure({
  "test": (n) => {
    const items = words(n);
    return sum(n, (i) => +/^w[a-z]+\d?$/.test(items[i]));
  },
  "exec with groups": over((text) => {
    const pattern = /(\w)(\w*) /g;
    let total = 0;
    for (let match; (match = pattern.exec(text)); ) total += match[2].length;
    return total;
  }),
  "sticky tokens": over((text) => {
    const pattern = /\s+|\d+|[a-z]+/y;
    let count = 0;
    while (pattern.test(text)) count++;
    return count;
  }),
  "match": over((text) => text.match(/\d+/g).length),
  "matchAll with names": over((text) => [...text.matchAll(/w(?<rest>\w+)/g)].length),
  "replace by template": over((text) => text.replace(/(\w)(\d)/g, "$2$1").charCodeAt(99)),
  "replace by function": over((text) => text.replace(/[aeiou]/g, (vowel) => vowel + vowel).length),
  "split": over((text) => text.split(/\s+/).length),
  "failing search": over((text) => text.search(/needle|haystack/i)),
  "Unicode classes": over((text) => text.match(/\p{L}+/gu).length),
  "construction": (n) => sum(n / 10, (i) => +new RegExp(`^a${i & 15}+b`).test("a1b")),
});
