const plain = require("./plain.mjs");
const marked = require("./default.mjs");
console.log(Object.keys(plain), Object.keys(marked), marked.__esModule, marked === require("./default.mjs"));
marked.default();
console.log(marked.count, require("./chosen.mjs"));
import("./default.mjs").then((namespace) => console.log(Object.keys(namespace)));
