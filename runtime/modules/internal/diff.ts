// The lines by which two texts differ, as a failed assertion shows them.

type Edit = [sign: " " | "+" | "-", line: string];

/** How many equal lines in a row are shown before the rest are left out. */
const CONTEXT = 5;

/** Myers's algorithm. It keeps one row of furthest reaches for each edit. */
function shortestEdits(actual: string[], expected: string[], same: (a: string, b: string) => boolean): Edit[] {
  const rows: Int32Array[] = [];
  const reach = (depth: number, diagonal: number): number => (depth < 0 ? 0 : rows[depth][diagonal + depth]);
  const previous = (depth: number, diagonal: number): number => {
    const isFromAbove =
      diagonal === -depth || (diagonal !== depth && reach(depth - 1, diagonal - 1) < reach(depth - 1, diagonal + 1));
    return isFromAbove ? diagonal + 1 : diagonal - 1;
  };
  search: for (let depth = 0; ; depth++) {
    rows.push(new Int32Array(2 * depth + 1));
    for (let diagonal = -depth; diagonal <= depth; diagonal += 2) {
      const from = previous(depth, diagonal);
      let x = reach(depth - 1, from) + Number(from < diagonal);
      while (x < actual.length && x - diagonal < expected.length && same(actual[x], expected[x - diagonal])) x++;
      rows[depth][diagonal + depth] = x;
      if (x >= actual.length && x - diagonal >= expected.length) break search;
    }
  }
  const edits: Edit[] = [];
  for (let depth = rows.length - 1, x = actual.length, y = expected.length; depth >= 0; depth--) {
    const from = previous(depth, x - y);
    const fromX = reach(depth - 1, from);
    for (; x > fromX && y > fromX - from; x--, y--)
      edits.push([" ", actual[x - 1].endsWith(",") ? actual[x - 1] : expected[y - 1]]);
    if (depth > 0) edits.push(x > fromX ? ["+", actual[--x]] : ["-", expected[--y]]);
  }
  return edits.reverse();
}

/** With `ignoresCommas`, a line that only gains a final comma counts as the same. */
export function diff(
  actual: string[],
  expected: string[],
  ignoresCommas: boolean,
): { text: string; isShortened: boolean } {
  const same = (a: string, b: string): boolean => a === b || (ignoresCommas && (a === `${b},` || b === `${a},`));
  const lines: string[] = [];
  let equal: string[] = [];
  let isShortened = false;
  for (const [sign, line] of shortestEdits(actual, expected, same)) {
    if (sign === " ") {
      equal.push(`  ${line}`);
      continue;
    }
    if (equal.length > CONTEXT + 2) {
      equal.splice(CONTEXT, equal.length - CONTEXT - 1, "...");
      isShortened = true;
    }
    lines.push(...equal, `${sign} ${line}`);
    equal = [];
  }
  return { text: [...lines, ...equal.slice(0, CONTEXT)].join("\n").trimEnd(), isShortened };
}
