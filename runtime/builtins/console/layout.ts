// How inspected values are laid out in lines and columns.

/** @pure */
declare function console_width(text: string): i32;

const INSPECT_LINE_WIDTH = 80;
const INSPECT_MAX_ITEMS = 100;
const INSPECT_MAX_CHARACTERS = 10000;
const INSPECT_MAX_COLUMNS = 12;

/** A long string is split into one literal for each of its lines. */
function inspectString(whole: string, indent: string): string {
  const excess = whole.length - INSPECT_MAX_CHARACTERS;
  const text = excess > 0 ? text_slice(whole, 0, INSPECT_MAX_CHARACTERS) : whole;
  let result = "";
  let start: i32 = 0;
  if (text.length > 16 && text.length > INSPECT_LINE_WIDTH - indent.length - 4) {
    for (let end: i32 = 1; end < text.length; end = (end + 1) | 0) {
      if ($charCodeAt(text, (end - 1) | 0) !== 0x0a) continue;
      result += `${checkedText(console_quote(text_slice(text, start, end)))} +\n${indent}  `;
      start = end;
    }
  }
  result += checkedText(console_quote(text_slice(text, start, text.length)));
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

/** `opening` is all that comes before the entries. They share its line if that takes no more than `room`. */
function encloseEntries(opening: string, entries: string[], closing: string, indent: string, room: number): string {
  if (room > 0) {
    const line = joinTexts(entries, ", ");
    // With the separators, and a margin for a key.
    const width = indent.length + opening.length + line.length + 12;
    if (width <= room && !textIncludes(opening + line, "\n")) return `${opening} ${line} ${closing}`;
  }
  return `${opening}\n${indent}  ${joinTexts(entries, `,\n${indent}  `)}\n${indent}${closing}`;
}

/** Many short items become rows of a table that looks about square. Others are given back as they are. */
function arrangeInColumns(entries: string[], indent: string, alignRight: boolean): string[] {
  // The note of how many more items there are gets its own row.
  const count = entries.length > INSPECT_MAX_ITEMS ? entries.length - 1 : entries.length;
  const widths: number[] = [];
  let total: number = 0;
  let widest: number = 0;
  for (let i = 0; i < count; i++) {
    const width = console_width(entries[i]) + 2;
    $push(widths, width);
    total += width;
    if (width > widest) widest = width;
  }
  const room = INSPECT_LINE_WIDTH - indent.length;
  if (widest * 3 >= room || (total / widest <= 5 && widest > 8)) return entries;
  // A character is two and a half times as high as wide, and uneven items count as narrower than the widest.
  const typical = $math("max", widest - 3 - $math("sqrt", widest - total / entries.length), 1);
  const square = $math("floor", $math("sqrt", 2.5 * typical * count) / typical + 0.5);
  const columns = $math("min", $math("min", square, $math("floor", room / widest)), INSPECT_MAX_COLUMNS);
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
