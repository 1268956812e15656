const esprima = require("esprima");

const source = `import a, { b as c } from "d";
export default class E extends a { static async f({ g = 1, h: [i, ...j] }) { for (const k of await j) if (/[/]x/gi.test(k)) continue; } }
label: while (c) { switch (typeof c) { case \`t\${1e3}\`: break label; default: new E(...c) ** 2; } } // end`;
const counts = {};
const tree = esprima.parseModule(source, { loc: true, comment: true }, (node) => void (counts[node.type] = (counts[node.type] ?? 0) + 1));
console.log(counts, JSON.stringify(tree).length, tree.body[0].specifiers[1]);
console.log(esprima.tokenize("x = a / b / 0x1f + '\\u{1F600}'"));
console.log(JSON.stringify(esprima.parseScript("<a b={1}>c &amp; d</a>", { jsx: true })));
try {
  esprima.parseScript("'use strict'; with (a) {}");
} catch (error) {
  console.log(error.message, error.index, error.description);
}
