// The options of `util.inspect`, and its colours.

const INSPECT_DEPTH = 2;
/** In the place of a number of levels, for `compact: true`. */
const INSPECT_ALL_COMPACT = -1;

/** `util.inspect.defaultOptions`. */
const inspectDefaults = {
  showHidden: false,
  depth: INSPECT_DEPTH,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
};

/** One run of the inspector. */
declare class Inspector extends Slots {
  /** Has every option. The slots that follow hold those that are read most. */
  $inspectOptions: JsObject;
  $inspectStylize: unknown;
  $inspectDepth: number;
  $inspectHidden: boolean;
  $inspectMaxItems: number;
  $inspectWidth: number;
  /** How many of the innermost levels may share a line. */
  $inspectCompact: number;
  /** The innermost of the objects that are being shown. */
  $inspectPath: InspectedObject | undefined;
  /** Those that something inside them referred back to. */
  $inspectCycles: JsObject[];
  /** The level of the object that was opened last. */
  $inspectLatestLevel: i32;
  /** Of the later lines of the value that is being shown. */
  $inspectIndent: string;
  constructor(
    prototype: null,
    options: JsObject,
    stylize: unknown,
    depth: number,
    hidden: boolean,
    maxItems: number,
    width: number,
    compact: number,
    path: undefined,
    cycles: JsObject[],
    latestLevel: i32,
    indent: string,
  );
}

function newInspector(options: JsObject): Inspector {
  const stylize = options.colors ? colouredStyleFunction : options.stylize;
  const compact = options.compact;
  return new Inspector(
    null,
    options,
    stylize === plainStyleFunction ? undefined : stylize,
    limitOption(options.depth),
    !!options.showHidden,
    limitOption(options.maxArrayLength),
    limitOption(options.breakLength),
    compact === true ? INSPECT_ALL_COMPACT : typeof compact === "number" && compact >= 1 ? compact : 0,
    undefined,
    [],
    0,
    "",
  );
}

function limitOption(limit: unknown): number {
  return toNumber(limit ?? Infinity);
}

function inspectWithOptions(value: unknown, options: unknown): string {
  const all = $isObject(options) ? { ...inspectDefaults, ...options } : inspectDefaults;
  return inspectValue(newInspector(all), value);
}

function inspect(value: unknown, depth: number): string {
  return inspectWithOptions(value, { depth });
}

const inspectFunction = $function(
  "inspect",
  function (value: unknown, options: unknown, depth: unknown, colors: unknown): string {
    if ($argumentCount() < 3 && typeof options !== "boolean") return inspectWithOptions(value, options);
    // The older way of giving three of the options.
    const given = {
      showHidden: typeof options === "boolean" ? options : inspectDefaults.showHidden,
      depth: depth === undefined ? inspectDefaults.depth : depth,
      colors: colors === undefined ? inspectDefaults.colors : colors,
    };
    return inspectWithOptions(value, $isObject(options) ? { ...given, ...options } : given);
  },
  2,
);

/** `style` is a key of `util.inspect.styles`. */
function styled(inspector: Inspector, text: string, style: string): string {
  const stylize = inspector.$inspectStylize;
  return stylize === undefined ? text : toString($call(stylize, inspector.$inspectOptions, text, style));
}

function stringStyler(inspector: Inspector): unknown {
  return (literal: unknown): string => styled(inspector, literal as string, "string");
}

const plainStyleFunction = $function("stylizeNoColor", function (text: unknown): unknown {
  return text;
});

/** `node:util` adds the two tables, which a program may change. Without it they are as they start. */
const colouredStyleFunction = $function("stylizeWithColor", function (text: unknown, style: unknown): unknown {
  const styles = inspectFunction.styles;
  const colours = inspectFunction.colors;
  const name = toString(style);
  const colour = $isObject(styles) ? styles[name] : undefined;
  if ($isCallable(colour)) return $call(colour, undefined, text);
  const codes = $isObject(colours) ? colours[toString(colour)] : initialColour(name);
  return $isObject(codes) ? `\x1b[${toString(codes[0])}m${toString(text)}\x1b[${toString(codes[1])}m` : text;
});

function initialColour(style: string): i32[] | undefined {
  if (style === "number" || style === "bigint" || style === "boolean") return [33, 39];
  if (style === "string" || style === "symbol") return [32, 39];
  if (style === "special") return [36, 39];
  if (style === "undefined") return [90, 39];
  if (style === "null") return [1, 22];
  if (style === "date") return [35, 39];
  return style === "regexp" ? [31, 39] : style === "module" ? [4, 24] : undefined;
}

/** The text that takes room on a terminal. */
function withoutColours(inspector: Inspector, text: string): string {
  return inspector.$inspectStylize === colouredStyleFunction ? console_strip_escapes(text) : text;
}
