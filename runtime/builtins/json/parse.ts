// `JSON.parse`. The kernel parses, and the reviver runs here.

/** The hole if the text is not JSON. */
declare function json_parse(text: string): unknown;
/** What is wrong with a text that `json_parse` refused. */
declare function json_parse_error(text: string): string;

const JsonObject = $object(ObjectPrototype);

$define(globalObject, { JSON: JsonObject });

$define(JsonObject, {
  parse(text: unknown, reviver: unknown): unknown {
    const value = jsonParse(toString(text));
    return $isCallable(reviver) ? internalizeJsonProperty({ "": value }, "", reviver) : value;
  },
  [symbolToStringTag]: $readonly("JSON"),
});

function jsonParse(text: string): unknown {
  const value = json_parse(text);
  if ($isHole(value)) throwSyntaxError(json_parse_error(text));
  return value;
}

function internalizeJsonProperty(holder: JsObject, name: string, reviver: JsFunction): unknown {
  const value = holder[name];
  if ($isObject(value)) {
    if (isArray(value)) {
      const length = lengthOfArrayLike(value);
      for (let i = 0; i < length; i++) reviveJsonProperty(value, numberToString(i), reviver);
    } else {
      const keys = enumerableOwnKeys(value);
      for (let i = 0; i < keys.length; i++) reviveJsonProperty(value, keys[i], reviver);
    }
  }
  return $call(reviver, holder, name, value);
}

/** A property that refuses to change is left as it is. */
function reviveJsonProperty(holder: JsObject, name: string, reviver: JsFunction): void {
  const value = internalizeJsonProperty(holder, name, reviver);
  if (value === undefined) deleteKeyed(holder, name, false);
  else tryCreateDataProperty(holder, name, value);
}
