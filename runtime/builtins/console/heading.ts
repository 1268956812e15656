// What stands before an inspected object's braces. A `name` is that of its constructor, or `undefined` if the
// object has no prototype.

/** The first named constructor on the prototype chain that the object is an instance of. It runs no getter. */
function constructorNameOf(object: JsObject): string | undefined {
  for (let holder: JsObject | null = object; holder !== null && !isProxy(holder); holder = $prototypeOf(holder)) {
    const constructor = ownDataValue(holder, "constructor");
    if (
      !$isCallable(constructor) ||
      isProxy(constructor) ||
      !hasInChain(object, ownDataValue(constructor, "prototype"))
    )
      continue;
    const name = ownDataValue(constructor, "name");
    if (typeof name === "string" && name !== "") return name;
  }
  return undefined;
}

function hasInChain(object: JsObject, prototype: unknown): boolean {
  for (let link = $prototypeOf(object); link !== null; link = $prototypeOf(link)) if (link === prototype) return true;
  return false;
}

/** Stands for the name where there are prototypes but no constructor. */
function namelessChainText(inspector: Inspector, object: JsObject, level: i32): string | undefined {
  const prototype = $prototypeOf(object);
  if (prototype === null) return undefined;
  if (level > inspector.$inspectDepth) return "Object <Complex prototype>";
  const name = constructorNameOf(prototype) ?? namelessChainText(inspector, prototype, level + 1);
  return `Object <${name ?? inspect(prototype, -1)}>`;
}

/** `Symbol.toStringTag`, unless it says nothing new or is listed as a property. */
function inspectedTag(object: JsObject, name: string | undefined, showHidden: boolean): string {
  const tag = object[symbolToStringTag];
  if (typeof tag !== "string" || tag === name) return "";
  return (showHidden ? hasOwnProperty(object, symbolToStringTag) : isOwnEnumerable(object, symbolToStringTag))
    ? ""
    : tag;
}

/** `kind` stands in for a missing name. `size` is in parentheses, or empty. */
function classLabel(name: string | undefined, tag: string, kind: string, size: string): string {
  const label = name === undefined ? `[${kind}${size}: null prototype]` : name + size;
  return tag === "" || tag === (name ?? kind) ? label : `${label} [${tag}]`;
}

/** For an object that always has braces. */
function objectHeading(object: JsObject, name: string | undefined, tag: string): string {
  if ($isArray(object))
    return name === "Array" && tag === "" ? "" : classLabel(name, tag, "Array", `(${object.length})`);
  if (isTypedArray(object)) return classLabel(name, tag, typedArrayName(object), `(${object.$viewLength})`);
  if (object instanceof JsMap) return classLabel(name, tag, "Map", `(${table_size(object.$table)})`);
  if (object instanceof JsSet) return classLabel(name, tag, "Set", `(${table_size(object.$table)})`);
  if (object instanceof JsMapIterator) return `[Map ${object.$nativeStep === mapEntryStep ? "Entries" : "Iterator"}]`;
  if (object instanceof JsSetIterator) return `[Set ${object.$nativeStep === setEntryStep ? "Entries" : "Iterator"}]`;
  if ($hasKind(object, "Arguments") || $hasKind(object, "MappedArguments")) return "[Arguments]";
  if ($hasKind(object, "Namespace")) return "[Module: null prototype]";
  // An iterator's prototype says what it is better than `Iterator` does.
  if (name === "Iterator" && tag !== "") return `Object [${tag}]`;
  return name === "Object" && tag === "" ? "" : classLabel(name, tag, "Object", "");
}

/** For an object that has braces only if it has properties. */
function summarizeObject(
  inspector: Inspector,
  object: JsObject,
  name: string | undefined,
  tag: string,
): string | undefined {
  if ($isCallable(object)) return summarizeFunction(object, name, tag);
  if (object instanceof JsRegExp) {
    const source = checkedText(regexp_escape_source(object.$regExpSource));
    return withSubclass(`/${source}/${regExpLetters(object)}`, name, tag, "RegExp");
  }
  if (object instanceof JsDate) {
    const time = object.$dateTime;
    return withSubclass(time === time ? dateToIsoString(time) : "Invalid Date", name, tag, "Date");
  }
  const value = boxedValue(object);
  if (value === undefined) return undefined;
  const limit = limitOption(inspector.$inspectOptions.maxStringLength);
  const text =
    typeof value === "string"
      ? inspectString(value, limit, inspector.$inspectWidth, inspector.$inspectIndent, undefined)
      : primitiveText(value);
  return summarizeWrapper(text, name, tag, wrapperName(value));
}

/** What a wrapper holds, or `undefined` for any other object. */
function boxedValue(object: JsObject): Primitive {
  if (object instanceof JsNumber) return object.$numberData;
  if (object instanceof JsString) return object.$stringData;
  if (object instanceof JsBoolean) return object.$booleanData;
  if (object instanceof JsBigInt) return object.$bigIntData;
  return object instanceof JsSymbol ? object.$symbolData : undefined;
}

function wrapperName(value: Primitive): string {
  if (typeof value === "number") return "Number";
  if (typeof value === "string") return "String";
  return typeof value === "boolean" ? "Boolean" : typeof value === "symbol" ? "Symbol" : "BigInt";
}

/** The style of a summary. */
function styleOf(object: JsObject): string {
  if ($isCallable(object)) return "special";
  return object instanceof JsRegExp ? "regexp" : object instanceof JsDate ? "date" : typeOf(boxedValue(object));
}

const BUILT_IN_CLASSES =
  " Object Function Array Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError" +
  " Date RegExp Boolean Number String Symbol BigInt Promise Map Set WeakMap WeakSet WeakRef ArrayBuffer DataView ";

function isBuiltInPrototype(holder: JsObject): boolean {
  const constructor = ownDataValue(holder, "constructor");
  const name = $isCallable(constructor) && !isProxy(constructor) ? ownDataValue(constructor, "name") : undefined;
  if (typeof name !== "string") return false;
  // Each kind of typed array counts, though the class that they share does not.
  const parent = $prototypeOf(constructor as JsObject);
  if ($isCallable(parent) && ownDataValue(parent, "name") === "TypedArray") return true;
  return textIncludes(BUILT_IN_CLASSES, ` ${name} `);
}

function withSubclass(text: string, name: string | undefined, tag: string, kind: string): string {
  const label = classLabel(name, tag, kind, "");
  return label === kind ? text : `${label} ${text}`;
}

function summarizeWrapper(text: string, name: string | undefined, tag: string, kind: string): string {
  return `[${kind}${name === kind ? "" : ` (${name ?? "null prototype"})`}: ${text}]${tag === "" ? "" : ` [${tag}]`}`;
}

function summarizeFunction(callable: JsFunction, name: string | undefined, tag: string): string {
  const own = callable.name;
  const ownName = typeof own === "string" ? own : "";
  const tagText = tag === "" ? "" : ` [${tag}]`;
  if (function_is_class(callable)) {
    const parent = $prototypeOf(callable);
    const parentName = parent === null ? "[null prototype]" : parent.name;
    const heritage = typeof parentName === "string" && parentName !== "" ? ` extends ${parentName}` : "";
    const title = ownName !== "" && hasOwnProperty(callable, "name") ? ownName : "(anonymous)";
    return `[class ${title}${name === "Function" || name === undefined ? "" : ` [${name}]`}${tagText}${heritage}]`;
  }
  const special = name === "AsyncFunction" || name === "GeneratorFunction" || name === "AsyncGeneratorFunction";
  const kind = special ? name : name === undefined ? "Function (null prototype)" : "Function";
  const subclass = special || name === "Function" || name === undefined ? "" : ` ${name}`;
  return `[${kind}${ownName === "" ? " (anonymous)" : `: ${ownName}`}]${subclass}${tagText}`;
}

/** The stack, headed by the class where `name` hides it. It is in brackets if it has no frames. */
function summarizeError(error: JsObject, name: string | undefined, tag: string): string {
  const stack = error.stack;
  let text = typeof stack === "string" && stack !== "" ? stack : errorToString(error);
  const title = error.name;
  if (typeof title === "string" && title.length >= 5 && text_has_at(title, "Error", title.length - 5)) {
    const label = classLabel(name, tag, title, "");
    if (text === title || text_has_at(text, `${title}:`, 0) || text_has_at(text, `${title}\n`, 0)) {
      text = (textIncludes(label, title) ? label : `${label} [${title}]`) + text_slice(text, title.length, text.length);
    }
  }
  return textIncludes(text, "\n    at") ? text : `[${text}]`;
}

/** Drops what the summary shows already, if one is given, and adds the causes. */
function inspectedErrorKeys(error: JsObject, keys: Key[], summary: string): Key[] {
  const shown: Key[] = [];
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const value = key === "name" || key === "message" || key === "stack" ? error[key] : undefined;
    if (typeof value !== "string" || summary === "" || !textIncludes(summary, value)) $push(shown, key);
  }
  if ("cause" in error && !hasKey(keys, "cause")) $push(shown, "cause");
  if ($isArray(error.errors) && !hasKey(keys, "errors")) $push(shown, "errors");
  return shown;
}

function hasKey(keys: Key[], key: Key): boolean {
  for (let i = 0; i < keys.length; i++) if (keys[i] === key) return true;
  return false;
}
