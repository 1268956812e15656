const hljs = require("highlight.js/lib/common");

const samples = {
  javascript: "class A extends B { async *f(x = /a+/g) { yield `n=${x}`; } } // done",
  python: "@cache\ndef f(n: int) -> str:\n    return f'{n:>3}' if n > 0x1F else None",
  rust: "fn main<'a>() { let v: Vec<u8> = vec![1_u8]; println!(\"{v:?}\"); }",
  xml: "<!DOCTYPE html><p class=\"a\">x &amp; y</p><style>p { color: #fff }</style>",
  sql: "SELECT name, COUNT(*) FROM users WHERE age >= 18 GROUP BY name;",
};
for (const [language, code] of Object.entries(samples)) {
  console.log(hljs.highlight(code, { language }).value);
  const guess = hljs.highlightAuto(code);
  console.log(guess.language, guess.relevance);
}
