// Patterns that get machine code give the matcher's results: when assembled, when wrongly foreseen, on UTF-16 text,
// and on text that fills the code's backtrack stack.
function edit(base, flags = "") {
  let source = typeof base === "string" ? base : base.source;
  const editor = {
    replace: (name, part) => ((source = source.replace(name, part.source ?? part)), editor),
    done: () => new RegExp(source, flags),
  };
  return editor;
}

const word = String.raw`[a-z\u0100]+`;
const rules = {
  tag: edit(/<(name)>.*?<\/\1>/, "i").replace("name", new RegExp(word)).done(),
  list: RegExp(`^(?:${["a", "b"].join("|")})*$`),
  digits: edit("x{2}-x", "g").replace(/x/g, /\d/).done(),
  // Which of these it is cannot be known before the program runs.
  unsure: new RegExp(JSON.parse("false") ? "a" : "b", JSON.parse("false") ? "" : "i"),
  sameSource: new RegExp(word, JSON.parse('"i"')),
  word: new RegExp(word),
  nested: /^(?:(a)|(ab)|b)*c/,
  window: /agggtaaa|tttaccct/g,
};

const texts = ["<Ab>x</aB> 12-3 45-6", "<\u0100>é</\u0101> B", "abab", "ABC", "cctttaccctagggtaaa", `${"ab".repeat(60000)}c`];
for (const text of texts) {
  const found = [rules.tag, rules.list, rules.unsure, rules.sameSource, rules.word, rules.nested].map((rule) => {
    return rule.exec(text)?.map((group) => group?.length).join(":");
  });
  const places = [...text.matchAll(rules.window)].map((match) => match.index);
  console.log(found.join(), text.replace(rules.digits, "[$&]").slice(0, 30), text.split(rules.digits).length, places.join());
}
