// `parsers.cjs SEED COUNT [verbose]` gives each of the runtime's parsers so many mutated texts, and prints digests of
// the results, which must be Node's in UTC. With `verbose` it prints each text and its result instead.

const { below, pick } = require("./random.cjs")(Number(process.argv[2]));
const [count, isVerbose] = process.argv.slice(3);
const TEXTS_PER_DIGEST = 500;

const words = (strings) => strings.raw[0].trim().split(/\s+/);

function mutate({ samples, pieces }) {
  let text = pick(samples);
  for (let edits = below(4); edits >= 0; edits--) {
    const [start, other] = [below(text.length + 1), pick(samples)];
    const from = below(other.length);
    const insert = pick(["", pick(pieces), pick(pieces), other.slice(from, from + below(12))]);
    text = text.slice(0, start) + insert + text.slice(start + pick([0, 0, 1, 1, 2, below(40)]));
  }
  return text;
}

const SUBJECTS = ["", "abc", "aAbB1 _\n", "abab-12", "xÉé\u212a", "ſK\0b]"];
/** Only matches at its start count, since V8 also tries between the halves of a pair. */
const ASTRAL_SUBJECT = "😀a\ud83db";

const PARSERS = {
  patterns: {
    samples: words`
      (a|b)*c ^(?<x>\w+)\s\k<x>$ [^a-c\d]{1,3}? (?<=a)(?!c)b\b \p{Lu}\P{L}?\u{1F600} (?i:a[b-k])\1(b)?
      [\w--[a-c]] [\q{ab|c}&&\p{L}] (?<!(.)\1)\x41\cJ\0 (?:(a)|(b)|){2,}. \ud83d\ude00|[\ud83d-\udfff]+
    `,
    pieces: words`( ) (?: (?= (?<= (?<y> [ ] [^ { } {2} {0,1} * + ? | \ \2 \k \B \W \u - ^ $ . && -- a K é 😀 ſ`,
    read(source) {
      const pattern = new RegExp(source, pick(["", "", "u", "v"]) + pick(["d", "di", "dms", "dy"]));
      // Backtracking through so many turns of a group may not end in any engine.
      if (/\)\{(\d,)?\d\d/.test(source)) return pattern.source;
      const [astral, ...others] = [ASTRAL_SUBJECT, ...SUBJECTS].map((subject) => new RegExp(pattern).exec(subject));
      // V8 lets a modifier reach beyond its group.
      if (source.includes("(?i")) return pattern.source;
      const matches = [astral?.index === 0 && astral, ...others];
      return [pattern.source, matches.map((match) => match && [match.indices, match.groups])];
    },
  },
  json: {
    samples: [
      '{"a":[1,-2.5e+3,true,null],"b":{"c":"d\\n\\u00e9","0":false}}',
      '[{"a":1,"b":2},{"a":3,"b":4},{"a":5,"a":6},{"__proto__":[]}]',
      ' ["a string of more than sixteen units", 0.1E-400, 12345678901234567890] ',
      '"\\ud83d\\ude00\\/😀"',
    ],
    pieces: [...words`{ } [ ] " : , \ \u - . e 0 9 null "a": [] {}`, ..." \n\0é\u2028\ud800"],
    read: (text) => [JSON.parse(text), JSON.parse(text, (_, value, { source }) => source ?? value)],
  },
  dates: {
    samples: [
      "2024-02-29T12:34:56.789Z",
      "+275760-09-13T00:00:00+01:30",
      "-000001-01",
      "Thu, 01 Jan 1970 00:00:00 GMT",
      "Tue Mar 05 2024 01:02:03 GMT-0800 (Pacific Time)",
      "12/31/99 11:59 PM EST",
    ],
    pieces: [...words`- + : . , / ( ) T Z 0 00 24 60 99999999999 am UTC Sept`, ..." \0é\u2003"],
    read(text) {
      const time = Date.parse(text);
      // V8 lets an offset of so many hours overflow.
      return /[+-]\d{6,}:/.test(text) ? null : time;
    },
  },
  urls: {
    samples: words`
      https://user:pass@example.com:8080/a/../b/./c?d=e&f#g http://0x7f.1/%2e%2E/a ws://[1:2::3.4.5.6]:80/
      file:///C:/a/b ../a//b?c //host\path data:text/plain,a%20b other://host:1/a/b?c#d http://bücher.example/é
    `,
    pieces: [...words`/ // \ : @ ? # % %41 . .. [ ] :: 0 255 0x file: http:`, ..." \t\0é"],
    read(text) {
      const url = new URL(text, pick([undefined, "http://base/a/b?c", "file:///a/b"]));
      return [url.href, url.host, url.pathname];
    },
  },
};

function outcome(parser, text) {
  try {
    return JSON.stringify(parser.read(text));
  } catch (error) {
    return error.name;
  }
}

for (const [name, parser] of Object.entries(PARSERS)) {
  let [digest, accepted] = [0, 0];
  for (let done = 1; done <= Number(count); done++) {
    const text = mutate(parser);
    const result = outcome(parser, text);
    if (isVerbose) console.log(name, JSON.stringify(text), result);
    for (let index = 0; index < result.length; index++) digest = (Math.imul(digest, 31) + result.charCodeAt(index)) | 0;
    if (!/^(null|\w+Error)$/.test(result)) accepted++;
    if (!isVerbose && done % TEXTS_PER_DIGEST === 0) console.log(name, done, accepted, digest);
  }
}
