// Compares revisions of generated documents by lines and by words, and applies the patches.
import { applyPatch, createPatch, diffWords } from "diff";
import { Random, times } from "../lib/random.js";
import { Checksum } from "../lib/checksum.js";
import { sentence } from "../lib/generate.js";

const ROUNDS = 170;

const random = new Random(202);
const revise = (lines) =>
  lines.flatMap((line) => (random.chance(0.85) ? [line] : times(random.below(3), () => sentence(random))));

const sum = new Checksum();
let changes = 0;
let lines = times(400, () => sentence(random));
for (let round = 0; round < ROUNDS; round++) {
  const revised = revise(lines);
  const [before, after] = [lines, revised].map((it) => it.join("\n") + "\n");
  const patch = createPatch("notes.txt", before, after);
  if (applyPatch(before, patch) !== after) throw new Error("the patch does not apply");
  sum.text(patch);
  changes += diffWords(before.slice(0, 2500), after.slice(0, 2500)).length;
  lines = revised.length < 300 ? revised.concat(lines.slice(0, 100)) : revised.slice(0, 500);
}
console.log(`changes ${changes}`);
console.log(`checksum ${sum.hex()}`);
