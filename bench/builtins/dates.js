import { list, measure, scatter, sum } from "../lib/cases.js";

const each = (step) => (n) => {
  const dates = list(n, (i) => new Date(1.7e12 + scatter(i) * 1e4));
  return sum(n, (i) => step(dates[i]));
};

await measure({
  "construction": (n) => sum(n, (i) => new Date(2020, i % 12, i % 28, 12).getTime() % 7),
  "fields": each((date) => date.getFullYear() + date.getMonth() + date.getDate() + date.getHours()),
  "setters": each((date) => new Date(date).setUTCDate(3) % 7),
  "toISOString": each((date) => date.toISOString().length),
  "toString": each((date) => date.toString().indexOf("GMT")),
  "parse": (n) => {
    const texts = list(n, (i) => new Date(scatter(i) * 1e6).toISOString());
    return sum(n, (i) => Date.parse(texts[i]) % 7);
  },
});
