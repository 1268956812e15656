// Prints a program that tests the machine code of random patterns: `node generate.mjs SEED > program.js`.
// It searches random text with each literal and with a copy whose source aotc cannot foresee, which the matcher runs.
// It reports any difference, and prints a digest of the results, which must be Node's.

function randomFrom(state) {
  return (bound) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % bound;
}

function check(patterns, seed) {
  const random = randomFrom(seed);
  const pieces = ["a", "a", "b", "b", "c", "ab", "abca", "A", "B", "1", " ", "\n", "\r", "é", "É", "ÿ", "\0", "cccccccc"];
  const show = (match) => (match === null ? "none" : match.indices.map((span) => span?.join("-")).join());
  const digests = [];
  for (const compiled of patterns) {
    const interpreted = new RegExp(compiled.source + JSON.parse('"(?:)"'), compiled.flags);
    // A repeated group can take exponential time.
    const longest = /\)[*+{]/.test(compiled.source) ? 7 : 36;
    let digest = 0;
    for (let round = 0; round < 24; round++) {
      let text = "";
      for (let count = random(8 << random(3)); count > 0; count--) text += pieces[random(pieces.length >> random(2))];
      // A slice has neighbours, which no search may read.
      text = `ab${text.slice(0, longest)}ab`.slice(2, -2);
      const start = (compiled.lastIndex = interpreted.lastIndex = random(2) * random(text.length + 2));
      const [result, expected] = [show(compiled.exec(text)), show(interpreted.exec(text))];
      if (result !== expected) console.log(`${compiled} at ${start} of ${JSON.stringify(text)}: ${result}, not ${expected}`);
      for (let i = 0; i < result.length; i++) digest = (Math.imul(digest, 31) + result.charCodeAt(i)) >>> 0;
    }
    digests.push(digest.toString(36));
  }
  while (digests.length > 0) console.log(digests.splice(0, 12).join(" "));
}

const seed = Number(process.argv[2] ?? 1);
const random = randomFrom(seed);
const pick = (choices) => choices[random(choices.length)];
const USUAL = String.raw`a a b c ab . \w \S [ab] [^a] [^a\n] [ac1]`;
const RARE = String.raw`abc abca A é \n \0 \W \s \d [a-c] [^] [] \u0100`;
const COUNTS = "* * + + ? ? *? +? ?? {2} {0,2} {1,3} {2,} {1,2}? {0}";
let groups = 0;

function term(depth) {
  const choice = random(depth > 0 ? 16 : 9);
  if (choice === 0) return pick(["^", "$", String.raw`\b`, String.raw`\B`]);
  if (choice >= 14) return `(${pick(["?=", "?=", "?!", "?!", "?<=", "?<!"])}${alternatives(depth - 1)})`;
  let atom = pick((random(4) > 0 ? USUAL : RARE).split(" "));
  if (choice === 1 && groups > 0) atom = `\\${1 + random(groups)}`;
  else if (choice >= 12) atom = `(?:${alternatives(depth - 1)})`;
  else if (choice >= 9) atom = (groups++, `(${alternatives(depth - 1)})`);
  return random(5) < 2 ? atom + pick(COUNTS.split(" ")) : atom;
}

function alternatives(depth) {
  const sequence = () => Array.from({ length: pick([0, 1, 1, 1, 2, 2, 2, 3, 4]) }, () => term(depth)).join("");
  return Array.from({ length: pick([1, 1, 1, 2, 2, 3]) }, sequence).join("|");
}

// Few enough that all fit aotc's budget for code.
const literals = [];
for (let size = 0; size < 4000; size += literals.at(-1).length) {
  groups = 0;
  const source = term(2) + (random(4) > 0 ? term(2) + term(1) : `|${alternatives(1)}`);
  literals.push(`/${source}/d${pick(["g", "g", "y"])}${pick(["", "", "i", "m", "s", "u", "iu"])}`);
}
console.log(`// Made by \`node runtime/regexp/tests/generate.mjs ${seed}\`.
${randomFrom}

${check}

function patterns() {
  return [
    ${literals.join(",\n    ")},
  ];
}

for (let seed = 1; seed <= 2; seed++) check(patterns(), seed);`);
