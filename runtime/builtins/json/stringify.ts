// `JSON.stringify`. The kernel tries first, and leaves to these steps whatever could run user code.

/**
 * The hole unless the value is plain data throughout.
 * @reads
 */
declare function json_stringify(value: unknown, gap: string, stackRoom: i32): string | Hole;
/**
 * The hole if the result is too long.
 * @pure
 */
declare function json_quote(text: string): string | Hole;

type JsonPrimitive = null | boolean | number | string | bigint;

const CIRCULAR_JSON = "Converting circular structure to JSON";

declare class JsonSerializer extends Slots {
  $jsonReplacer: JsFunction | undefined;
  $jsonPropertyList: string[] | undefined;
  $jsonGap: string;
  constructor(prototype: null, replacer: JsFunction | undefined, propertyList: string[] | undefined, gap: string);
}

/** An object that is being serialised, as the property `$jsonKey` of its parent. */
declare class JsonFrame extends Slots {
  $jsonParent: JsonFrame | undefined;
  $jsonKey: string | int;
  $jsonHolder: JsObject;
  $jsonIndent: string;
  constructor(prototype: null, parent: JsonFrame | undefined, key: string | int, holder: JsObject, indent: string);
}

$define(JsonObject, {
  /**
   * A list of names can ask for any property.
   * @reflects
   * @variant jsonStringify
   */
  stringify(value: unknown, replacer: unknown, space: unknown): string | undefined {
    if ($isCallable(replacer)) return jsonStringify(value, replacer, space);
    const propertyList = isArray(replacer) ? jsonPropertyList(replacer as JsObject) : undefined;
    return serializeJson(value, undefined, propertyList, space);
  },
});

function jsonStringify(value: unknown, replacer?: JsFunction | Primitive, space?: unknown): string | undefined {
  return serializeJson(value, $isCallable(replacer) ? replacer : undefined, undefined, space);
}

function serializeJson(
  value: unknown,
  replace: JsFunction | undefined,
  propertyList: string[] | undefined,
  space: unknown,
): string | undefined {
  const gap = jsonGap(space);
  if (replace === undefined && propertyList === undefined) {
    const text = json_stringify(value, gap, frame_stack_room());
    if (!$isHole(text)) return text;
  }
  const root = new JsonFrame(null, undefined, "", { "": value }, gap === "" ? "" : "\n");
  return serializeJsonProperty(new JsonSerializer(null, replace, propertyList, gap), root, "");
}

function jsonPropertyList(replacer: JsObject): string[] {
  const list: string[] = [];
  const seen = $create(null);
  const length = lengthOfArrayLike(replacer);
  for (let i = 0; i < length; i++) {
    const item = replacer[i];
    if (typeof item === "string" || typeof item === "number" || item instanceof JsString || item instanceof JsNumber) {
      const key = toString(item);
      if (!(key in seen)) $push(list, key);
      seen[key] = true;
    }
  }
  return list;
}

function jsonGap(given: unknown): string {
  const space = given instanceof JsNumber ? toNumber(given) : given instanceof JsString ? toString(given) : given;
  if (typeof space === "string") return space.length <= 10 ? space : text_slice(space, 0, 10);
  if (typeof space === "number" && space >= 1) return text_slice("          ", 0, $math("min", space, 10) | 0);
  return "";
}

function serializeJsonProperty(state: JsonSerializer, frame: JsonFrame, key: string | int): string | undefined {
  const holder = frame.$jsonHolder;
  let value = holder[key];
  if ($isObject(value) || typeof value === "bigint") {
    const toJson = (value as { toJSON?: unknown }).toJSON;
    if ($isCallable(toJson)) value = $call(toJson, value, toString(key));
  }
  const replacer = state.$jsonReplacer;
  if (replacer !== undefined) value = $call(replacer, holder, toString(key), value);
  if (value instanceof JsRawJson) return value.$rawJson;
  if (value instanceof JsNumber) value = toNumber(value);
  else if (value instanceof JsString) value = toString(value);
  else if (value instanceof JsBoolean) value = value.$booleanData;
  else if (value instanceof JsBigInt) value = value.$bigIntData;

  if (value === undefined || typeof value === "symbol" || $isCallable(value)) return undefined;
  if (!$isObject(value)) return serializeJsonPrimitive(value as JsonPrimitive);

  const inner = new JsonFrame(null, frame, key, value, frame.$jsonIndent + state.$jsonGap);
  // The outermost frame holds only the wrapper, which a replacer may return.
  let depth: i32 = 0;
  for (let outer = frame; outer.$jsonParent !== undefined; outer = outer.$jsonParent, depth = (depth + 1) | 0) {
    if (outer.$jsonHolder === value) throwCircularJson(outer, inner);
  }
  if (depth > MAX_NESTING) throwStackOverflow();
  const array = isArray(value);
  const members = array ? serializeJsonElements(state, inner) : serializeJsonMembers(state, inner);
  const body = members === "" ? "" : inner.$jsonIndent + members + frame.$jsonIndent;
  return array ? `[${body}]` : `{${body}}`;
}

function serializeJsonPrimitive(value: JsonPrimitive): string {
  if (typeof value === "string") return quoteJsonString(value);
  if (typeof value === "number") return numberIsFinite(value) ? numberToString(value) : "null";
  if (typeof value === "bigint") throwTypeError("Do not know how to serialize a BigInt");
  return value === null ? "null" : value ? "true" : "false";
}

function serializeJsonElements(state: JsonSerializer, frame: JsonFrame): string {
  const separator = `,${frame.$jsonIndent}`;
  const length = lengthOfArrayLike(frame.$jsonHolder);
  if (2 * length > MAX_STRING_LENGTH) throwInvalidStringLength();
  let text = "";
  for (let i = 0; i < length; i++) {
    if (i > 0) text += separator;
    text += serializeJsonProperty(state, frame, i) ?? "null";
  }
  return text;
}

function serializeJsonMembers(state: JsonSerializer, frame: JsonFrame): string {
  const separator = `,${frame.$jsonIndent}`;
  const colon = state.$jsonGap === "" ? ":" : ": ";
  const keys = state.$jsonPropertyList ?? enumerableOwnKeys(frame.$jsonHolder);
  let text = "";
  for (let i = 0; i < keys.length; i++) {
    const value = serializeJsonProperty(state, frame, keys[i]);
    if (value === undefined) continue;
    if (text !== "") text += separator;
    text += quoteJsonString(keys[i]) + colon + value;
  }
  return text;
}

function quoteJsonString(text: string): string {
  return checkedText(json_quote(text));
}

/** Both frames hold the same object. Of the steps between them, the first two and the last are shown. */
function throwCircularJson(start: JsonFrame, end: JsonFrame): never {
  const steps: JsonFrame[] = [];
  for (let step = end.$jsonParent as JsonFrame; step !== start; step = step.$jsonParent as JsonFrame)
    $push(steps, step);
  let path = `\n    --> starting at ${jsonHolderText(start)}`;
  for (let i = steps.length - 1; i >= 0; i--) {
    if (i === 0 || i >= steps.length - 2)
      path += `\n    |     ${jsonKeyText(steps[i])} -> ${jsonHolderText(steps[i])}`;
    else if (i === 1) path += "\n    |     ...";
  }
  throwTypeError(`${CIRCULAR_JSON}${path}\n    --- ${jsonKeyText(end)} closes the circle`);
}

function jsonKeyText(frame: JsonFrame): string {
  const key = frame.$jsonKey;
  return typeof key === "number" ? `index ${key}` : key === "" ? "<anonymous>" : `property '${key}'`;
}

function jsonHolderText(frame: JsonFrame): string {
  return `object with constructor '${constructorNameOf(frame.$jsonHolder) ?? "Object"}'`;
}
