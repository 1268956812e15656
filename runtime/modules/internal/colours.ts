// The tables of `util.inspect`, and `util.styleText`.

import { requireBoolean, requireObject, requireString } from "./arguments.ts";

type Codes = [open: number | string, close: number];

interface Terminal {
  isTTY?: boolean;
  getColorDepth?(): number;
}

const HUES = ["Black", "Red", "Green", "Yellow", "Blue", "Magenta", "Cyan", "White"];

/** Other names, each before the one that it stands for. */
const ALIASES =
  "grey gray blackBright gray bgGrey bgGray bgBlackBright bgGray faint dim crossedout strikethrough " +
  "strikeThrough strikethrough crossedOut strikethrough conceal hidden swapColors inverse swapcolors inverse " +
  "doubleUnderline doubleunderline";

function makeColours(): object {
  const table: object = {
    __proto__: null,
    reset: [0, 0],
    bold: [1, 22],
    dim: [2, 22],
    italic: [3, 23],
    underline: [4, 24],
    blink: [5, 25],
    inverse: [7, 27],
    hidden: [8, 28],
    strikethrough: [9, 29],
    doubleunderline: [21, 24],
  };
  const addHues = (first: number, close: number, nameOf: (hue: string) => string): void =>
    HUES.forEach((hue, index) => $setTableEntry(table, nameOf(hue), [first + index, close]));
  const lower = (hue: string): string => String.fromCharCode(hue.charCodeAt(0) | 0x20) + hue.slice(1);
  const bright = (hue: string): string => (hue === "Black" ? "Gray" : `${hue}Bright`);
  addHues(30, 39, lower);
  addHues(40, 49, (hue) => `bg${hue}`);
  $assign(table, { framed: [51, 54], overlined: [53, 55] });
  addHues(90, 39, (hue) => lower(bright(hue)));
  addHues(100, 49, (hue) => `bg${bright(hue)}`);
  const names = ALIASES.split(" ");
  for (let i = 0; i < names.length; i += 2) {
    const target = names[i + 1];
    const get = (): unknown => $tableEntry(table, target);
    const set = (codes: unknown): void => $setTableEntry(table, target, codes);
    $defineProperty(table, names[i], { get, set, configurable: true });
  }
  return table;
}

const colors = makeColours();

const styles = {
  __proto__: null,
  special: "cyan",
  number: "yellow",
  bigint: "yellow",
  boolean: "yellow",
  undefined: "grey",
  null: "bold",
  string: "green",
  symbol: "green",
  date: "magenta",
  regexp: "red",
  module: "underline",
};

export const inspect = $assign($inspectFunction, { custom: $symbolInspectCustom, colors, styles });

$defineProperty(inspect, "defaultOptions", {
  get: () => $inspectDefaults,
  set(options: object): void {
    requireObject(options, "options");
    $assign($inspectDefaults, options);
  },
});

export function wantsColour(stream: Terminal): boolean {
  const { FORCE_COLOR, NO_COLOR, NODE_DISABLE_COLORS, TERM } = $processModule.env;
  if (FORCE_COLOR !== undefined) return ["", "1", "2", "3", "true"].includes(FORCE_COLOR);
  if (!stream.isTTY) return false;
  if (stream === $standardOutput) return !NO_COLOR && !NODE_DISABLE_COLORS && TERM !== "dumb";
  return typeof stream.getColorDepth !== "function" || stream.getColorDepth() > 2;
}

function hexCodes(format: string): Codes {
  const digits = Array.from(format.slice(1), (digit) => Number(`0x${digit}`));
  if ((digits.length !== 3 && digits.length !== 6) || digits.includes(NaN)) {
    $invalidValue("format", format, "must be a valid hex color (#RGB or #RRGGBB)");
  }
  const channel = (i: number): number =>
    digits.length === 3 ? 17 * digits[i] : 16 * digits[2 * i] + digits[2 * i + 1];
  return [`38;2;${channel(0)};${channel(1)};${channel(2)}`, 39];
}

function codesOf(format: unknown): Codes {
  if (typeof format === "string" && format.startsWith("#")) return hexCodes(format);
  const codes = typeof format === "string" ? $tableEntry(colors, format) : undefined;
  if (codes) return codes as Codes;
  const names = $tableKeys(colors).map((name) => `'${String(name)}'`);
  return $invalidValue("format", format, `must be one of: ${names.join(", ")}`);
}

function isStream(stream: any): boolean {
  return typeof stream?.on === "function" && (typeof stream.write === "function" || typeof stream.pipe === "function");
}

export function styleText(
  format: unknown,
  text: string,
  options?: { validateStream?: boolean; stream?: Terminal },
): string {
  requireString(text, "text");
  if (options !== undefined) requireObject(options, "options");
  const { validateStream = true, stream } = options ?? {};
  requireBoolean(validateStream, "options.validateStream");
  if (validateStream && stream !== undefined && !isStream(stream)) {
    $invalidArgument("stream", "an instance of ReadableStream, WritableStream, or Stream", stream);
  }
  const all = (Array.isArray(format) ? format : [format]).filter((name) => name !== "none").map(codesOf);
  if (validateStream && !wantsColour(stream ?? $standardOutput)) return text;
  let [opening, body, closing] = ["", text, ""];
  for (const codes of all) {
    const [open, close] = [`\x1b[${codes[0]}m`, `\x1b[${codes[1]}m`];
    // Where inner text ends the style, it starts again. Bold and dim share an end, which must stay.
    const resumed = codes[1] === 22 ? close + open : open;
    const end = body.endsWith(close) ? close : "";
    body = body.slice(0, body.length - end.length).replaceAll(close, resumed) + end;
    opening += open;
    closing = close + closing;
  }
  return opening + body + closing;
}
