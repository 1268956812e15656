// A command-line tool: prints the most frequent words in some files, or in standard input.
//
//   aotc build examples/words.ts --target x86_64 -o words && ./words --top 3 README.md
//   aotc run examples/words.ts --dir . -- --top 3 README.md

import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";

function fail(message: string, status: number): never {
  console.error(`words: ${message}`);
  process.exit(status);
}

const paths = process.argv.slice(2);
const top = paths[0] === "--top" ? Number(paths.splice(0, 2)[1]) : 10;
if (!Number.isInteger(top) || top < 1) fail("usage: words [--top N] [FILE]...", 2);

const counts = new Map<string, number>();
for (const path of paths.length > 0 ? paths : ["-"]) {
  try {
    for await (const line of createInterface({ input: path === "-" ? process.stdin : createReadStream(path) })) {
      for (const word of line.toLowerCase().match(/\p{L}+/gu) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  } catch (error) {
    fail((error as Error).message, 1);
  }
}

const ranking = [...counts].sort(([, a], [, b]) => b - a);
for (const [word, count] of ranking.slice(0, top)) console.log(`${count}`.padStart(7), word);
