// A message from the arguments of `console.log`: format specifiers, and then what is left over.

// The letters after `%`. Zero stands for an argument that has no specifier.
const SPECIFIER_STYLE = 0x63; // c
const SPECIFIER_NUMBER = 0x64; // d
const SPECIFIER_FLOAT = 0x66; // f
const SPECIFIER_INTEGER = 0x69; // i
const SPECIFIER_JSON = 0x6a; // j
const SPECIFIER_DETAILED = 0x6f; // o
const SPECIFIER_STRING = 0x73; // s
const SPECIFIER_OBJECT = 0x4f; // O
const SPECIFIER_PERCENT = 0x25;

/** `formatter` takes a value and a specifier. */
function formatMessage(values: unknown[], formatter: JsFunction): string {
  if (values.length === 0) return "";
  const first = $dense(values, 0);
  const template = $call(formatter, undefined, first, 0) as string;
  let message = "";
  let used: i32 = 1;
  let copied: i32 = 0;
  if (typeof first === "string" && values.length > 1) {
    for (let i: i32 = 0; i < template.length - 1; i = (i + 1) | 0) {
      if ($charCodeAt(template, i) !== SPECIFIER_PERCENT) continue;
      i = (i + 1) | 0;
      const letter = $charCodeAt(template, i);
      if (letter !== SPECIFIER_PERCENT && (used === values.length || !isFormatSpecifier(letter))) continue;
      message += text_slice(template, copied, letter === SPECIFIER_PERCENT ? i : (i - 1) | 0);
      copied = (i + 1) | 0;
      if (letter === SPECIFIER_PERCENT) continue;
      if (letter !== SPECIFIER_STYLE) message += $call(formatter, undefined, $dense(values, used), letter) as string;
      used = (used + 1) | 0;
    }
  }
  message += text_slice(template, copied, template.length);
  for (; used < values.length; used = (used + 1) | 0) {
    message += " " + ($call(formatter, undefined, $dense(values, used), 0) as string);
  }
  return message;
}

function isFormatSpecifier(letter: i32): boolean {
  switch (letter) {
    case SPECIFIER_STYLE:
    case SPECIFIER_NUMBER:
    case SPECIFIER_FLOAT:
    case SPECIFIER_INTEGER:
    case SPECIFIER_JSON:
    case SPECIFIER_DETAILED:
    case SPECIFIER_STRING:
    case SPECIFIER_OBJECT:
      return true;
    default:
      return false;
  }
}

const primitiveFormatter = $function("", function (value: unknown, letter: unknown): string {
  return formatPrimitive(value as Primitive, letter as i32);
});

const valueFormatter = $function("", function (value: unknown, letter: unknown): string {
  return formatValue(value, letter as i32, undefined);
});

/** `options` are those of `util.inspect`. */
function formatWithOptions(values: unknown[], options: unknown): string {
  const formatter = (value: unknown, letter: unknown): string => formatValue(value, letter as i32, options);
  return formatMessage(values, formatter as unknown as JsFunction);
}

const formatFunction = $function("format", function (...values: unknown[]): string {
  return formatMessage(values, valueFormatter);
});

const formatWithOptionsFunction = $function("formatWithOptions", function (options: unknown, ...values: unknown[]) {
  if (!$isObject(options) || $isCallable(options)) throwInvalidArgType("inspectOptions", "of type object", options);
  return formatWithOptions(values, options);
});

/** A string is left as it is. */
function primitiveText(value: Primitive): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return value === 0 && 1 / value < 0 ? "-0" : numberToString(value);
  if (inline_has_bigint() && typeof value === "bigint") return `${bigIntToString(value, 10)}n`;
  if (typeof value === "symbol") return symbolDescriptiveString(value);
  return value === undefined ? "undefined" : value === null ? "null" : value ? "true" : "false";
}

function formatPrimitive(value: Primitive, letter: i32): string {
  const text = primitiveText(value);
  switch (letter) {
    case SPECIFIER_NUMBER:
      if (typeof value === "bigint") return text;
      if (typeof value === "string") return primitiveText(stringToNumber(value));
      if (typeof value === "number") return text;
      return value === true ? "1" : value === false || value === null ? "0" : "NaN";
    case SPECIFIER_INTEGER:
      return typeof value === "bigint" ? text : primitiveText(number_parse_int(value === 0 ? "0" : text, 0));
    case SPECIFIER_FLOAT:
      return primitiveText(number_parse_float(value === 0 ? "0" : text));
    case SPECIFIER_JSON:
      return typeof value === "symbol" || value === undefined ? "undefined" : serializeJsonPrimitive(value);
    case SPECIFIER_DETAILED:
    case SPECIFIER_OBJECT:
      return typeof value === "string" ? inspectString(value, 10000, 80, "", undefined) : text;
    default:
      return text;
  }
}

function formatValue(value: unknown, letter: i32, options: unknown): string {
  if (letter === 0) return typeof value === "string" ? value : inspectWithOptions(value, options);
  if (letter === SPECIFIER_OBJECT) return inspectWithOptions(value, options);
  const given = $isObject(options) ? options : undefined;
  if (letter === SPECIFIER_DETAILED) {
    return inspectWithOptions(value, { ...given, showHidden: true, showProxy: true, depth: 4 });
  }
  if (letter === SPECIFIER_JSON) {
    return $isObject(value) ? jsonUnlessCircular(value) : formatPrimitive(value as Primitive, letter);
  }
  if (letter === SPECIFIER_STRING && $isObject(value)) {
    if ($isCallable(value) || hasCustomConversion(value)) return toString(value);
    return inspectWithOptions(value, { ...given, compact: 3, colors: false, depth: 0 });
  }
  const primitive = !$isObject(value) ? value : letter === SPECIFIER_NUMBER ? toNumber(value) : toString(value);
  const text = formatPrimitive(primitive as Primitive, letter);
  const isNumeric = letter !== SPECIFIER_STRING || typeof value === "number" || typeof value === "bigint";
  const separates = given?.numericSeparator ?? inspectDefaults.numericSeparator;
  return isNumeric && separates ? console_separate_digits(text) : text;
}

function jsonUnlessCircular(object: JsObject): string {
  try {
    return jsonStringify(object, undefined, undefined) ?? "undefined";
  } catch (error) {
    const message = error instanceof JsError ? error.message : undefined;
    if (typeof message === "string" && text_has_at(message, CIRCULAR_JSON, 0)) return "[Circular]";
    throw error;
  }
}

/** Whether the nearest way that the object has of becoming a string is the program's own. */
function hasCustomConversion(object: JsObject): boolean {
  for (let holder: JsObject | null = object; holder !== null; holder = $prototypeOf(holder)) {
    if (isProxy(holder)) {
      const target = inline_proxy_target(holder);
      return target !== null && hasCustomConversion(target);
    }
    if ($isCallable(ownDataValue(holder, "toString")) || $isCallable(ownDataValue(holder, symbolToPrimitive))) {
      return holder === object || !isBuiltInPrototype(holder);
    }
  }
  return false;
}
