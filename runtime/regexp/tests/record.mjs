// Records what Node does with each pattern: `node record.mjs [COUNT] > cases.tsv`.
// A line is flags, pattern, input, start and result. Code units outside printable ASCII, and `%`, are written `%XXXX`.

const r = String.raw;
const matches = [
  [r`a|ab`, "", "abc"], [r`((a)|(ab))((c)|(bc))`, "", "abc"], [r`a[a-z]{2,4}?`, "", "abcdefghi"],
  [r`(aa|aabaac|ba|b|c)*`, "", "aabaac"], [r`(z)((a+)?(b+)?(c))*`, "", "zaacbbbcac"], [r`(a*)*`, "", "b"],
  [r`(a*)b\1+`, "", "baaaac"], [r`(?=(a+))a*b\1`, "", "baaabac"], [r`(.*?)a(?!(a+)b\2c)\2(.*)`, "", "baaabaac"],
  [r`(?<=(\d+)(\d+))$`, "", "1053"], [r`(?<=\1(a))b`, "", "aab"], [r`(?<!\$)\b\d+`, "", "$10 20"],
  [r`(?<a>x)|(?<a>y)\k<a>`, "", "yy"], [r`\k<a>(?<a>b)`, "", "b"], [r`\k<a>`, "", "k<a>"], [r`(?<𝒜>.)`, "", "a"],
  [r`(?i:a)b`, "", "ABAb"], [r`a(?-i:b)`, "i", "ABAb"], [r`(?s:.)(?m:^)b`, "", "a\nb"], [r`^b$`, "m", "a\u2028b\r"],
  [r`\1\8\07\400\cA\c[\c1\c]\x4\u12{`, "", "\x018\x07 0\x01\\c\x11x4u12{"], [r`a{,2}]`, "", "a{,2}]"],
  [r`[\d-x]+`, "", "a1-x"], [r`[^]`, "", "\n"], [r`[]`, "", "a"], [r`[\b]`, "", "\b"], [r`(?=a)*a`, "", "a"],
  [r`^.$`, "u", "😀"], [r`^.$`, "", "😀"], [r`\ud83d`, "u", "😀\ud83d"], [r`\ud83d\ude00+`, "u", "😀😀"],
  [r`.*\ude00`, "u", "😀😀"], [r`(?<=^.)a`, "u", "😀a"], [r`[\u{1F600}-\u{1F64F}]{2}`, "u", "a😀🙏"],
  [r`\u212a`, "i", "k"], [r`\u212a`, "iu", "k"], [r`\W`, "iu", "Sſ!"], [r`\b`, "iu", "ſ"], [r`ß`, "iu", "ẞ"],
  [r`ı`, "iu", "Ii"], [r`ÿ`, "i", "Ÿ"], [r`σ+`, "i", "Σςσ"], [r`(.)\1`, "i", "aéÉ"], [r`(.)\1`, "iu", "𐐀𐐨"],
  [r`(.)\1`, "i", "ĂāĀ"], [r`\u1fd3`, "iu", "\u0390"], [r`\P{Lu}`, "iu", "A"], [r`\P{Lu}`, "iv", "Aa1"],
  [r`\p{L}+`, "u", "1aé字"], [r`\p{Script=Greek}`, "u", "aπ"], [r`\p{scx=Hira}`, "u", "aー"], [r`\p{space}`, "u", "a "],
  [r`\p{Assigned}\p{Any}\p{ASCII}\p{digit}`, "u", "abc1"], [r`\p{Emoji_Keycap_Sequence}`, "v", "1\ufe0f\u20e3"],
  [r`\p{Basic_Emoji}+`, "v", "©\ufe0f😀"], [r`[\w--[a-c]]+`, "v", "abdE"], [r`[\p{L}&&\p{ASCII}]+`, "v", "éab"],
  [r`[\q{abc|ab|}x]c`, "v", "abc"], [r`[\q{AB|cd}--\q{ab}]`, "iv", "abCD"], [r`(?<=[\q{ab|b}])c`, "v", "abc"],
  [r`b`, "y", "ab"], [r`b`, "y", "ab", 1], [r`^b`, "g", "bb", 1], [r`$`, "g", "ab", 2], [r`(?:){1000000000}a`, "", "a"],
  [r`"(?:[^"\\]|\\.)*"`, "", r`"a\"b"c"`], [r`(?:ab|[^a]|a)+c`, "", "babacb"], [r`(\w+)@`, "", "ab cd@"],
  [r`(\w+)-\1`, "", "abc-bc"], [r`\d*$`, "", "12a"], [r`(?:[bc]|ab?)+b`, "", "xabcab"],
  [r`a{99999999999}`, "", "aa"], [r`(?:a?){3,5}b`, "", "ab"], ["(".repeat(200) + "a" + ")".repeat(200), "", "a"],
];
const errors = {
  "": r`\ ( ) [ * a** {1} a{2,1} [b-a] (? (?<a (?<1>) (?<a>)(?<a>) (?<a>)\k<b> (?<a>)\k (?<a>)[\k] (?ii:) (?-:) (?i-i:)
        (?--:) (?x:) (?<=a)* ^* (?:(?<a>)|b)(?<a>) (?<a>(?<a>))`,
  u: r`{ } ] a{ \a \- \1 \00 \c \x \u \u{110000} [\d-a] \p \p{lu} [\p{X}] \p{sc=Zsym} \p{Basic_Emoji} (?=a)* \k`,
  v: r`[(] [a-] [a&&&b] [a--b&&c] [ab--c] [a-c--b] [!!] [^\q{ab}] \P{Basic_Emoji} [[a] [\d-a]`,
};

let seed = 1;
const below = (n) => ((seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) >>> 8) % n;
const pick = (list) => list[below(list.length)];
const many = (n, make) => Array.from({ length: n }, make);
const atoms = r`a a b b c A . [ab] [^a] \w \W \s é 😀 \1 \2`.split(" ");
const quantifiers = ["", "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,3}?", "{2,}"];
function term(depth) {
  const kind = below(depth > 0 ? 12 : 7);
  if (kind < 6) return pick(atoms) + pick(quantifiers);
  if (kind < 7) return pick(["^", "$", r`\b`]);
  if (kind < 11) return pick(["(", "(?:"]) + disjunction(depth - 1) + ")" + pick(quantifiers);
  return pick(["(?=", "(?!", "(?<=", "(?<!"]) + disjunction(depth - 1) + ")";
}
const disjunction = (depth) => many(pick([1, 1, 2, 3]), () => many(below(4), () => term(depth)).join("")).join("|");

const quote = (text) => text.replace(/[^ -$&-~]/g, (c) => "%" + c.charCodeAt(0).toString(16).padStart(4, "0"));
function record(pattern, flags, input = "", start = 0) {
  let result;
  try {
    const regexp = new RegExp(pattern, flags + "d");
    regexp.lastIndex = start;
    result = regexp.exec(input)?.indices.map((span) => span?.join("-") ?? "unset").join(" ") ?? "none";
  } catch (error) {
    result = error.message.split(": ").at(-1);
  }
  console.log([flags, quote(pattern), quote(input), start, result].join("\t"));
}

for (const entry of matches) record(...entry);
for (const [flags, list] of Object.entries(errors)) for (const pattern of list.split(/\s+/)) record(pattern, flags);
for (let i = 0; i < Number(process.argv[2] ?? 500); i++) {
  const input = many(below(10), () => pick([..."aaabbbcA \né😀"])).join("");
  record(term(2) + term(2) + term(1), pick(["", "", "i", "m", "s", "u", "iu", "y"]), input);
}
