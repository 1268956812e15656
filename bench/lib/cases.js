// Runs the cases of one family of built-ins for `cargo xtask bench-builtins`.
//
// A case takes a size, prepares its input and returns the work, which gives a primitive to compare with Node's.

const SIZES = [500, 50_000];
const WARM_MS = 40;
const TIMED_MS = 80;
// More than a pipe holds, so the program waits here while its CPU clock is read.
const PADDING = " ".repeat(70_000);

async function repeat(work, milliseconds) {
  const end = Date.now() + milliseconds;
  let rounds = 0;
  for (let batch = 1; Date.now() < end; batch += batch >> 1 || 1) {
    for (let i = 0; i < batch; i++) {
      const result = work();
      if (typeof result === "object") await result;
    }
    rounds += batch;
  }
  return rounds;
}

export async function measure(cases) {
  for (const [name, prepare] of Object.entries(cases)) {
    for (const size of SIZES) {
      const work = prepare(size);
      const result = String(await work());
      await repeat(work, WARM_MS);
      console.error(PADDING);
      const rounds = await repeat(work, TIMED_MS);
      console.error(JSON.stringify({ name, size, rounds, result }) + PADDING);
    }
  }
}

export function list(size, make) {
  const items = [];
  for (let i = 0; i < size; i++) items.push(make(i));
  return items;
}

/** Work that adds up what `step` gives for each index. */
export function sum(size, step) {
  return () => {
    let total = 0;
    for (let i = 0; i < size; i++) total += step(i);
    return total;
  };
}

export const scatter = (i) => (Math.imul(i + 1, 0x9e3779b1) >>> 8) % 1_000_003;
export const numbers = (size) => list(size, scatter);
export const words = (size) => list(size, (i) => `w${scatter(i).toString(36)}`);
