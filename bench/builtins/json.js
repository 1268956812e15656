import { measure, numbers, words } from "../lib/cases.js";

const records = (n) => words(n).map((name, id) => ({ id, name, tags: ["a", "b\n"], score: id / 8, ok: true }));
const parsing = (make, reviver) => (n) => {
  const text = JSON.stringify(make(n));
  return () => JSON.parse(text, reviver).length;
};
const writing = (make, replacer, gap) => (n) => {
  const value = make(n);
  return () => JSON.stringify(value, replacer, gap).length;
};
const fractions = (n) => numbers(n).map((x) => x / 7);
const prose = (n) => [words(n).join(" ")];
const identity = (_, value) => value;

await measure({
  "parse records": parsing(records),
  "parse fractions": parsing(fractions),
  "parse text": parsing(prose),
  "parse with a reviver": parsing(records, identity),
  "stringify records": writing(records),
  "stringify fractions": writing(fractions),
  "stringify text": writing(prose),
  "stringify indented": writing(records, undefined, 2),
  "stringify with a replacer": writing(records, identity),
});
