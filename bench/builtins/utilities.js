import path from "node:path";
import querystring from "node:querystring";
import { format, inspect, isDeepStrictEqual } from "node:util";
import { list, measure, sum, words } from "../lib/cases.js";

const records = (n) => list(n / 50, (id) => ({ id, name: `item ${id}`, tags: ["a", "b"], size: { width: id / 8 } }));
const withRecords = (work) => (n) => {
  const [some, same] = [records(n), records(n)];
  return () => work(some, same);
};
const eachText = (make, step) => (n) => {
  const texts = words(n / 50).map(make);
  return sum(texts.length, (i) => step(texts[i], i));
};
const file = (word) => `/usr/lib/${word}/../node_modules/${word}/index.min.js`;
const link = (word) => `https://www.example.com/${word}/page.html?q=${word}&lang=en#top`;
const query = (n) => words(n / 50).map((word) => `${word}=a+b%2C${word}`).join("&");

await measure({
  "path.join and resolve": eachText(file, (name) => path.join(name, "..", "a").length + path.resolve("/", name).length),
  "path.parse": eachText(file, (name) => path.parse(name).ext.length + path.dirname(name).length + path.basename(name).length),
  "path.relative": eachText(file, (name) => path.relative("/usr/lib/x", name).length),
  "new URL": eachText(link, (text) => new URL(text).pathname.length),
  "relative URL and href": eachText(link, (text) => new URL("../a?b", text).href.length),
  "URL setters": eachText(link, (text) => Object.assign(new URL(text), { port: 8, hash: "" }).host.length),
  "URLSearchParams": (n) => {
    const text = query(n);
    return () => new URLSearchParams(text).toString().length;
  },
  "querystring": (n) => {
    const text = query(n);
    return () => querystring.stringify(querystring.parse(text)).length;
  },
  "format": eachText(String, (word, i) => format("%s has %d items", word, i).length),
  "inspect": withRecords((some) => inspect(some, { maxArrayLength: null }).length),
  "isDeepStrictEqual": withRecords(isDeepStrictEqual),
  "structuredClone": withRecords((some) => structuredClone(some).length),
});
