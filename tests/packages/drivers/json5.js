import JSON5 from "json5";

const value = JSON5.parse(`// settings
{ unquoted: 'single "quotes"', ünï: "line \\
break \\x41\\u00e9", hex: 0xC0FFEE, half: .5, far: -Infinity, nan: NaN, /* gap */ list: [+1, 2., null,], __proto__: 1, }`);
console.log(value);
console.log(JSON5.stringify(value, null, 2), JSON5.stringify({ "a-b": new Date(0), f() {}, s: "\u2028'" }, { quote: '"' }));
console.log(JSON5.parse("[1, [2, 3]]", (key, it) => (typeof it === "number" ? it * 2 : it)));
for (const text of ["{a: 1", "[1 2]", "'\\1'"]) {
  try {
    JSON5.parse(text);
  } catch (error) {
    console.log(`${error}`, error.columnNumber);
  }
}
