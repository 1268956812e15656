// Text as Numbers: the grammar's corners, and correct rounding.
const texts = [
  "",
  " \n\t",
  "12",
  "-0",
  "+.5",
  "5.",
  ".",
  "-",
  "1e3",
  "1e",
  "1e+",
  "1E-2x",
  "0x1F",
  "0X",
  "-0x1",
  "0b101",
];
texts.push(
  "0o17",
  "0o8",
  "017",
  "1_000",
  "Infinity",
  "-Infinityx",
  "infinity",
  "\u00a0\ufeff7\u2028",
  "\u0131",
  "1.2.3",
);
texts.push("1e400", "1e-400", "0e999999999999", "2.4703282292062327e-324", "2.4703282292062328e-324", "1e23");
texts.push(
  "1.7976931348623158e308",
  "1.7976931348623159e308",
  "9007199254740993",
  "0x20000000000001",
  "0x20000000000003",
);
texts.push("9007199254740993." + "0".repeat(900) + "1", "0." + "0".repeat(400) + "1e401", "0x" + "f".repeat(300));
for (const text of texts) console.log(Number(text), parseFloat(text), parseInt(text), parseInt(text, 16));
console.log(parseInt("z", 36), parseInt("12", 1), parseInt("12", 37), parseInt("12", 2), parseInt("11", 2 ** 32 + 2));
console.log(parseInt(1e21), parseInt(0.0000005), parseInt(null, 36), parseInt("123456789012345678901234567890"));
console.log(
  Number(),
  Number(undefined),
  Number(null),
  Number([]),
  Number(["3"]),
  Number(2n ** 64n),
  typeof new Number(1),
);
console.log(Number.parseInt === parseInt, Number.parseFloat === parseFloat, isNaN("x"), isFinite("1"), isFinite(1 / 0));
for (const value of [1, 1.5, 2 ** 53, NaN, Infinity, "1"]) {
  console.log(Number.isInteger(value), Number.isSafeInteger(value), Number.isFinite(value), Number.isNaN(value));
}
console.log(Number.MAX_VALUE, Number.MIN_VALUE, Number.EPSILON, Number.MIN_SAFE_INTEGER, Number.prototype.valueOf());
