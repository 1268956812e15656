import { measure, numbers, scatter, sum } from "../lib/cases.js";

const each = (step) => (n) => sum(n, (i) => step(scatter(i)));
const reading = (write, read) => (n) => {
  const texts = numbers(n).map(write);
  return sum(n, (i) => read(texts[i]));
};

await measure({
  "integers to text": each((x) => String(x).length),
  "fractions to text": each((x) => String(x / 7).length),
  "toString(16)": each((x) => x.toString(16).length),
  "toFixed": each((x) => (x / 7).toFixed(2).length),
  "toPrecision": each((x) => (x / 7).toPrecision(6).length),
  "toLocaleString": each((x) => x.toLocaleString().length),
  "parseInt": reading(String, (text) => parseInt(text, 10)),
  "parseFloat": reading((x) => String(x / 7), parseFloat),
  "sin and cos": each((x) => Math.round(Math.sin(x) + Math.cos(x))),
  "exp and log": each((x) => Math.round(Math.exp(Math.log(x + 1) / 2))),
  "pow": each((x) => Math.round(x ** 0.7)),
  "hypot": each((x) => Math.round(Math.hypot(x, 3))),
  "remainder": each((x) => (x / 7) % 3.5),
  "random": each(() => +(Math.random() < 1)),
});
