import { measure, sum, words } from "../lib/cases.js";

const over = (work) => (n) => {
  const text = words(n).join(" ");
  return () => work(text, n);
};

await measure({
  "+=": (n) => () => {
    let text = "";
    for (let i = 0; i < n; i++) text += i & 1 ? "ab" : "c";
    return text.charCodeAt(n);
  },
  "+= and read": (n) => () => {
    let text = "";
    let total = 0;
    for (let i = 0; i < n / 5; i++) total += (text += "ab").charCodeAt(i);
    return total;
  },
  "prepending": (n) => () => {
    let text = "";
    for (let i = 0; i < n; i++) text = "ab" + text;
    return text.charCodeAt(n);
  },
  "consuming by slice": over((text) => {
    let total = 0;
    for (; text; text = text.slice(5)) total += text.charCodeAt(0);
    return total;
  }),
  "templates": (n) => sum(n, (i) => `<${i}:${i & 7}>`.charCodeAt(2)),
  "indexing": over((text) => {
    let count = 0;
    for (let i = 0; i < text.length; i++) if (text[i] === " ") count++;
    return count;
  }),
  "for-of": over((text) => {
    let count = 0;
    for (const character of text) if (character === " ") count++;
    return count;
  }),
  "split": over((text) => text.split(" ").length),
  "split into characters": over((text) => text.split("").join("").length),
  "replaceAll": over((text) => text.replaceAll(" ", ", ").charCodeAt(99)),
  "indexOf": over((text) => text.indexOf("needle") + text.indexOf("!") + text.lastIndexOf("needle")),
  "case": over((text) => text.toUpperCase().toLowerCase().length),
  "comparison": (n) => {
    const [a, b] = [words(n).join(), words(n).join()];
    return () => (a + "x" < b + "y") + (a + "x" === b + "y");
  },
  "repeat": (n) => () => "abc".repeat(n).charCodeAt(n),
  "pad, trim, startsWith": (n) => {
    const items = words(n);
    return sum(n, (i) => +items[i].padStart(9).trim().startsWith("w1"));
  },
  "fromCharCode": (n) => sum(n, (i) => String.fromCharCode(65 + (i & 15), 66).length),
  "localeCompare": (n) => {
    const items = words(n + 1);
    return sum(n, (i) => items[i].localeCompare(items[i + 1]));
  },
  "normalize": over((text) => (text + "é").normalize("NFD").length),
  "URI": over((text) => decodeURIComponent(encodeURIComponent(text)).length),
});
