// Copies standard input to standard output in chunks, with `Javy.IO` if the argument says so and otherwise with `fs`.
const { readSync, writeSync } = process.argv[2] === "javy" ? Javy.IO : require("node:fs");

const buffer = new Uint8Array(65536);
for (let count; (count = readSync(0, buffer)) > 0; ) {
  for (let written = 0; written < count; ) written += writeSync(1, buffer.subarray(written, count));
}
