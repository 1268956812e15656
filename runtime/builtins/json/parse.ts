// `JSON.parse`. The kernel parses, and the reviver runs here.

/** The hole if the text is not JSON. With `sources`, each primitive is replaced by its source text. */
declare function json_parse(text: string, sources: boolean): unknown;
/** What is wrong with a text that `json_parse` refused. */
declare function json_parse_error(text: string): string;

/** @kind RawJson */
declare class JsRawJson extends Slots {
  $rawJson: string;
  constructor(prototype: null, text: string);
}

const JsonObject = $object(ObjectPrototype);

$define(globalObject, { JSON: JsonObject });

$define(JsonObject, {
  /** @variant parseWithoutReviver */
  parse(text: unknown, reviver: unknown): unknown {
    const json = toString(text);
    const value = jsonParse(json);
    if (!$isCallable(reviver)) return value;
    const sources = json_parse(json, true);
    const twins = table_new();
    pairJsonObjects(twins, value, sources);
    return internalizeJsonProperty({ "": value }, "", reviver, sources, twins);
  },
  rawJSON(text: unknown): JsObject {
    const json = toString(text);
    if ($isObject(jsonParse(json)) || text_trim(json, true, true) !== json) {
      throwSyntaxError("Invalid value for JSON.rawJSON");
    }
    const raw = new JsRawJson(null, json);
    defineData(raw, "rawJSON", json, ENUMERABLE);
    preventExtensions(raw);
    return raw;
  },
  isRawJSON(value: unknown): boolean {
    return value instanceof JsRawJson;
  },
  [symbolToStringTag]: $readonly("JSON"),
});

function parseWithoutReviver(text: unknown): unknown {
  return jsonParse(toString(text));
}

function jsonParse(text: string): unknown {
  const value = json_parse(text, false);
  if ($isHole(value)) throwSyntaxError(json_parse_error(text));
  return value;
}

/** Maps each parsed object to its twin of source texts, so that one which the reviver has moved can be told. */
function pairJsonObjects(twins: Cell, value: unknown, sources: unknown): void {
  if (!$isObject(value)) return;
  table_set(twins, value, sources);
  const keys = enumerableOwnKeys(value);
  for (let i = 0; i < keys.length; i++) pairJsonObjects(twins, value[keys[i]], (sources as JsObject)[keys[i]]);
}

/** `sources` is what `json_parse` gave for this place, or `undefined`. */
function internalizeJsonProperty(
  holder: JsObject,
  name: string,
  reviver: JsFunction,
  sources: unknown,
  twins: Cell,
): unknown {
  const value = holder[name];
  if ($isObject(value)) {
    const twin = $isObject(sources) && table_get(twins, value) === sources ? sources : undefined;
    const keys = isArray(value) ? undefined : enumerableOwnKeys(value);
    const length = keys === undefined ? lengthOfArrayLike(value) : keys.length;
    for (let i = 0; i < length; i++) {
      const key = keys === undefined ? numberToString(i) : keys[i];
      const inner = twin !== undefined && hasOwnProperty(twin, key) ? twin[key] : undefined;
      const revived = internalizeJsonProperty(value, key, reviver, inner, twins);
      // A property that refuses to change is left as it is.
      if (revived === undefined) deleteKeyed(value, key, false);
      else tryCreateDataProperty(value, key, revived);
    }
  }
  const unchanged = typeof sources === "string" && same_value(value, json_parse(sources, false));
  return $call(reviver, holder, name, value, unchanged ? { source: sources } : {});
}
