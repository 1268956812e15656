// How inspected values are laid out in lines and columns.

/** @pure */
declare function console_width(text: string): i32;
/** @pure */
declare function console_strip_escapes(text: string): string;
/** @pure */
declare function console_separate_digits(number: string): string;

const INSPECT_MAX_COLUMNS = 15;

/**
 * It is cut at `limit`. If it is too long for the width, it is split into one literal for each of its lines.
 * `style` must give a string: converting its result here would link the object model into printing primitives.
 */
function inspectString(whole: string, limit: number, width: number, indent: string, style: unknown): string {
  const excess = whole.length - limit;
  const text = excess > 0 ? text_slice(whole, 0, $math("max", limit, 0) | 0) : whole;
  const isSplit = text.length > 16 && text.length > width - indent.length - 4;
  let result = "";
  for (let start: i32 = 0; ; result += ` +\n${indent}  `) {
    const end: i32 = (isSplit ? (text_index_of(text, "\n", start) + 1) | 0 : 0) || text.length;
    const literal = checkedText(console_quote(text_slice(text, start, end)));
    result += style === undefined ? literal : ($call(style, undefined, literal) as string);
    if (end === text.length) break;
    start = end;
  }
  return excess > 0 ? `${result}... ${counted(excess, "more character")}` : result;
}

function counted(count: number, noun: string): string {
  return `${numberToString(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function textIncludes(text: string, part: string): boolean {
  return text_index_of(text, part, 0) >= 0;
}

function joinTexts(parts: string[], separator: string): string {
  let text = "";
  for (let i = 0; i < parts.length; i++) text += i === 0 ? parts[i] : separator + parts[i];
  return text;
}

function indentLaterLines(text: string, indent: string): string {
  return indent === "" ? text : joinTexts(text_split(text, "\n", 0xffffffff), `\n${indent}`);
}

/** Only the innermost levels share lines. */
function mayShareLine(inspector: Inspector, level: i32): boolean {
  return inspector.$inspectCompact > 0 && inspector.$inspectLatestLevel - level < inspector.$inspectCompact;
}

/** `lead` is the summary of an object that has one, and `opening` the rest of what comes before the entries. */
function encloseEntries(
  inspector: Inspector,
  lead: string,
  opening: string,
  entries: string[],
  closing: string,
  mayJoin: boolean,
): string {
  const indent = inspector.$inspectIndent;
  if (inspector.$inspectCompact === INSPECT_ALL_COMPACT) {
    const start = lead === "" ? opening : `${opening} ${lead}`;
    const fits = lengthOfEntries(inspector, entries) + entries.length <= inspector.$inspectWidth;
    if (fits && !textIncludes(lead, "\n")) return `${start} ${joinTexts(entries, ", ")} ${closing}`;
    return `${start}${start.length === 1 ? " " : `\n${indent}  `}${joinTexts(entries, `,\n${indent}  `)} ${closing}`;
  }
  const start = lead === "" ? opening : `${lead} ${opening}`;
  // With the separators, and a margin for a key.
  const overhead = indent.length + lead.length + opening.length + 2 * entries.length + 10;
  if (mayJoin && overhead + lengthOfEntries(inspector, entries) <= inspector.$inspectWidth) {
    const line = `${start} ${joinTexts(entries, ", ")} ${closing}`;
    if (!textIncludes(line, "\n")) return line;
  }
  return `${start}\n${indent}  ${joinTexts(entries, `,\n${indent}  `)}\n${indent}${closing}`;
}

function lengthOfEntries(inspector: Inspector, entries: string[]): number {
  let length: number = 0;
  for (let i = 0; i < entries.length; i++) length += withoutColours(inspector, entries[i]).length;
  return length;
}

/** Many short items become rows of a table that looks about square. Others are given back as they are. */
function arrangeInColumns(inspector: Inspector, entries: string[], alignRight: boolean): string[] {
  // The note of how many more items there are gets its own row.
  const count = entries.length > inspector.$inspectMaxItems ? entries.length - 1 : entries.length;
  const widths: number[] = [];
  let total: number = 0;
  let widest: number = 0;
  for (let i = 0; i < count; i++) {
    const width = console_width(withoutColours(inspector, entries[i])) + 2;
    $push(widths, width);
    total += width;
    if (width > widest) widest = width;
  }
  const room = inspector.$inspectWidth - inspector.$inspectIndent.length;
  if (widest * 3 >= room || (total / widest <= 5 && widest > 8)) return entries;
  // A character is two and a half times as high as wide, and uneven items count as narrower than the widest.
  const typical = $math("max", widest - 3 - $math("sqrt", widest - total / entries.length), 1);
  const square = $math("floor", $math("sqrt", 2.5 * typical * count) / typical + 0.5);
  const most = $math("min", 4 * inspector.$inspectCompact, INSPECT_MAX_COLUMNS);
  const columns = $math("floor", $math("min", $math("min", square, room / widest), most));
  if (columns <= 1) return entries;

  const columnWidths: number[] = [];
  for (let i = 0; i < count; i++) {
    if (i < columns) $push(columnWidths, widths[i]);
    else if (widths[i] > columnWidths[i % columns]) columnWidths[i % columns] = widths[i];
  }
  const rows: string[] = [];
  let row = "";
  for (let i = 0; i < count; i++) {
    const padding = checkedText(text_fill(" ", columnWidths[i % columns] - widths[i]));
    row += alignRight ? padding + entries[i] : entries[i];
    if (i === count - 1 || i % columns === columns - 1) {
      $push(rows, row);
      row = "";
    } else {
      row += alignRight ? ", " : `, ${padding}`;
    }
  }
  if (count < entries.length) $push(rows, entries[count]);
  return rows;
}
