// `large.js MEGABYTES` keeps at least so much alive, in cells of every kind, and then reads it all back.
// It prints the bytes in use after a major collection.

const wanted = Number(process.argv[2]) * 1e6;
const RECORDS = 1000;
/** The records of a batch take more than this. */
const BATCH_BYTES = RECORDS * 500;

function record(n) {
  const text = `record ${n}`.padEnd(100, ".");
  const bytes = n % 10 ? null : new Int32Array(400).fill(n);
  return { n, text, bytes, part: text.slice(7, 60), list: [n, n / 2, { n }], read: () => n, big: BigInt(n) << 64n };
}

function isRight(found, n) {
  const hasNumbers = found.n === n && found.read() === n && found.list[2].n === n && found.big >> 64n === BigInt(n);
  const hasText = found.text.length === 100 && parseInt(found.part) === n;
  return hasNumbers && hasText && (found.bytes === null || found.bytes[399] === n);
}

const batches = [];
for (let first = 0; batches.length * BATCH_BYTES < wanted; first += RECORDS) {
  const batch = new Map();
  for (let n = first; n < first + RECORDS; n++) batch.set(n, record(n));
  batches.push(batch);
}
let used = process.memoryUsage().heapUsed;
// Garbage that is born old brings on a major collection, which shows as a fall.
for (let before = 0; used > before; [before, used] = [used, process.memoryUsage().heapUsed]) {
  new Uint8Array(wanted / 50).at(0);
}
for (const batch of batches) {
  for (const [n, found] of batch) if (!isRight(found, n)) throw new Error(`record ${n} is wrong`);
}
console.log(`${used}`);
