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
  return $isObject(value) ? formatObject(value, letter as i32) : formatPrimitive(value as Primitive, letter as i32);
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
      return typeof value === "string" ? inspectString(value, "") : text;
    default:
      return text;
  }
}

function formatObject(object: JsObject, letter: i32): string {
  switch (letter) {
    case SPECIFIER_NUMBER:
      return primitiveText(toNumber(object));
    case SPECIFIER_INTEGER:
    case SPECIFIER_FLOAT:
      return formatPrimitive(toString(object), letter);
    case SPECIFIER_JSON:
      return jsonUnlessCircular(object);
    case SPECIFIER_STRING:
      return $isCallable(object) || hasCustomConversion(object) ? toString(object) : inspect(object, 0, false);
    case SPECIFIER_DETAILED:
      return inspect(object, 4, true);
    default:
      return inspect(object, INSPECT_DEPTH, false);
  }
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
      const constructor = ownDataValue(holder, "constructor");
      if (holder === object || !$isCallable(constructor)) return true;
      const builtIns = " Object Function Array TypedArray Error Date RegExp Boolean Number String Symbol BigInt ";
      return !textIncludes(builtIns, ` ${toString(constructor.name)} `);
    }
  }
  return false;
}
