// Any value as text, in the way of Node's `util.inspect`. It calls no proxy trap, and unless it is asked to, no
// getter that it lists.

declare class InspectedObject extends Slots {
  $inspected: JsObject;
  $inspectedOuter: InspectedObject | undefined;
  $inspectedLevel: i32;
  constructor(prototype: null, object: JsObject, outer: InspectedObject | undefined, level: i32);
}

/** Shows a value whose later lines stand further in by `step`. */
function inspectNested(inspector: Inspector, value: unknown, step?: string): string {
  const indent = inspector.$inspectIndent;
  if (typeof value === "string" || $isObject(value)) inspector.$inspectIndent = indent + (step ?? "  ");
  const text = inspectValue(inspector, value);
  inspector.$inspectIndent = indent;
  return text;
}

function inspectPrimitive(inspector: Inspector, value: Primitive): string {
  if (typeof value === "string") {
    const room = inspector.$inspectCompact === INSPECT_ALL_COMPACT ? Infinity : inspector.$inspectWidth;
    const limit = limitOption(inspector.$inspectOptions.maxStringLength);
    const style = inspector.$inspectStylize === undefined ? undefined : stringStyler(inspector);
    return inspectString(value, limit, room, inspector.$inspectIndent, style);
  }
  const isNumeric = typeof value === "number" || typeof value === "bigint";
  const plain = primitiveText(value);
  const text = isNumeric && inspector.$inspectOptions.numericSeparator ? console_separate_digits(plain) : plain;
  return inspector.$inspectStylize === undefined
    ? text
    : styled(inspector, text, value === null ? "null" : typeOf(value));
}

function inspectValue(inspector: Inspector, value: unknown): string {
  if (!$isObject(value)) return inspectPrimitive(inspector, value as Primitive);
  const outer = inspector.$inspectPath;
  const level: i32 = outer === undefined ? 0 : (outer.$inspectedLevel + 1) | 0;
  if (level > MAX_NESTING) throwStackOverflow();
  const holder = isProxy(value) && !inspector.$inspectOptions.showProxy ? inline_proxy_target(value) : value;
  const custom = holder === null || isProxy(holder) ? value : customInspection(inspector, holder, value, level);
  if (custom !== value) {
    if ($isObject(custom) || custom === null) return inspectValue(inspector, custom);
    return indentLaterLines(toString(custom), inspector.$inspectIndent);
  }
  if (isProxy(value)) return inspectProxy(inspector, new InspectedObject(null, value, outer, level));
  for (let open = outer; open !== undefined; open = open.$inspectedOuter) {
    if (open.$inspected !== value) continue;
    if (cycleNumber(inspector, value) === 0) $push(inspector.$inspectCycles, value);
    return styled(inspector, `[Circular *${cycleNumber(inspector, value)}]`, "special");
  }
  return inspectObject(inspector, new InspectedObject(null, value, outer, level));
}

function inspectProxy(inspector: Inspector, open: InspectedObject): string {
  const target = inline_proxy_target(open.$inspected);
  if (target === null) return styled(inspector, "<Revoked Proxy>", "special");
  if (!inspector.$inspectOptions.showProxy) {
    return styled(inspector, "Proxy(", "special") + inspectValue(inspector, target) + styled(inspector, ")", "special");
  }
  if (open.$inspectedLevel > inspector.$inspectDepth) return styled(inspector, "Proxy [Array]", "special");
  inspector.$inspectPath = open;
  const parts = [inspectNested(inspector, target), inspectNested(inspector, inline_proxy_handler(open.$inspected))];
  inspector.$inspectPath = open.$inspectedOuter;
  return encloseEntries(inspector, "", "Proxy [", parts, "]", mayShareLine(inspector, open.$inspectedLevel));
}

/** What the object would rather be shown as, or else itself. `holder` is the object, or a proxy's target. */
function customInspection(inspector: Inspector, holder: JsObject, object: JsObject, level: i32): unknown {
  const options = inspector.$inspectOptions;
  const method = options.customInspect ? holder[symbolInspectCustom] : undefined;
  if (!$isCallable(method) || method === inspectFunction) return object;
  // A prototype has the method, but is no instance.
  const constructor = ownDataValue(holder, "constructor");
  if ($isObject(constructor) && constructor.prototype === object) return object;
  const depth = options.depth === null ? null : inspector.$inspectDepth - level;
  const stylize = inspector.$inspectStylize ?? plainStyleFunction;
  return $call(method, object, depth, { stylize, ...options }, inspectFunction);
}

/** From one, or zero if nothing refers back to it. */
function cycleNumber(inspector: Inspector, object: JsObject): number {
  const cycles = inspector.$inspectCycles;
  for (let i = 0; i < cycles.length; i++) if (cycles[i] === object) return i + 1;
  return 0;
}

function inspectObject(inspector: Inspector, open: InspectedObject): string {
  const object = open.$inspected;
  const level = open.$inspectedLevel;
  const hidden = inspector.$inspectHidden;
  const keys = inspectedKeys(object, hidden);
  const name = constructorNameOf(object) ?? namelessChainText(inspector, object, level);
  const tag = inspectedTag(object, name, hidden);
  const list = $isArray(object) || isTypedArray(object);
  const isError = object instanceof JsError || (name !== "Object" && hasInChain(object, ErrorPrototype));

  const summary = isError
    ? indentLaterLines(summarizeError(object, name, tag), inspector.$inspectIndent)
    : summarizeObject(inspector, object, name, tag);
  const shownKeys = isError ? inspectedErrorKeys(object, keys, hidden ? "" : (summary as string)) : keys;
  const heading = summary === undefined ? objectHeading(object, name, tag) : "";
  const opening = (heading === "" ? "" : `${heading} `) + (list ? "[" : "{");
  const closing = list ? "]" : "}";
  const isTooDeep = level > inspector.$inspectDepth;
  inspector.$inspectPath = open;
  const inherited = hidden && !isTooDeep ? inspectInherited(inspector, object) : undefined;
  inspector.$inspectPath = open.$inspectedOuter;
  if (shownKeys.length === 0 && inherited === undefined && !hasInspectedContents(object) && !(list && hidden)) {
    return summary === undefined ? opening + closing : isError ? summary : styled(inspector, summary, styleOf(object));
  }
  if (isTooDeep) {
    if (object instanceof JsRegExp) return styled(inspector, summary as string, "regexp");
    const label = classLabel(name, tag, $isArray(object) ? "Array" : tag === "" ? "Object" : tag, "");
    return styled(inspector, name === undefined ? label : `[${label}]`, "special");
  }

  inspector.$inspectPath = open;
  inspector.$inspectLatestLevel = level;
  const entries = inspectContents(inspector, object);
  const itemCount = entries.length;
  for (let i = 0; i < shownKeys.length; i++)
    $push(entries, inspectNamed(inspector, object, object, shownKeys[i], list));
  if (inherited !== undefined) array_extend(entries, inherited, 0, inherited.length, false);
  inspector.$inspectPath = open.$inspectedOuter;
  const order = inspector.$inspectOptions.sorted;
  if (order) sortEntries(entries, list ? itemCount : 0, order === true ? undefined : order);

  const mayGroup = list && entries.length > 6 && inspector.$inspectCompact > 0;
  const rows = mayGroup ? arrangeInColumns(inspector, entries, allNumeric(object, entries.length)) : entries;
  const mayJoin = rows.length === entries.length && mayShareLine(inspector, level);
  const cycle = cycleNumber(inspector, object);
  if (cycle === 0) return encloseEntries(inspector, summary ?? "", opening, rows, closing, mayJoin);
  const reference = styled(inspector, `<ref *${cycle}>`, "special");
  if (inspector.$inspectCompact === INSPECT_ALL_COMPACT) {
    return encloseEntries(inspector, summary ?? "", `${reference} ${opening}`, rows, closing, mayJoin);
  }
  const lead = summary === undefined ? reference : `${reference} ${summary}`;
  return encloseEntries(inspector, lead, opening, rows, closing, mayJoin);
}

function sortEntries(entries: string[], start: u32, comparator: unknown): void {
  requireComparator(comparator);
  sortRange(entries, array_slice(entries, 0, entries.length), start | 0, entries.length | 0, comparator);
}

/** What a class's prototypes hold apart from methods, if anything. It goes up three, and not into a built-in's. */
function inspectInherited(inspector: Inspector, object: JsObject): string[] | undefined {
  const entries: string[] = [];
  const seen: Key[] = ["constructor"];
  let holder = $prototypeOf(object);
  for (let count = 0; count < 3 && holder !== null && !isProxy(holder) && !isBuiltInPrototype(holder); count++) {
    const keys = ownKeys(holder);
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i];
      if (hasKey(seen, key) || hasOwnProperty(object, key)) continue;
      $push(seen, key);
      if ($isCallable(ownDataValue(holder, key))) continue;
      const entry = inspectNamed(inspector, holder, object, key, false);
      $push(entries, inspector.$inspectOptions.colors ? `\x1b[2m${entry}\x1b[22m` : entry);
    }
    holder = $prototypeOf(holder);
  }
  return entries.length > 0 ? entries : undefined;
}

function allNumeric(list: JsObject, count: number): boolean {
  for (let i = 0; i < count; i++) {
    const item = ownDataValue(list, i);
    if (typeof item !== "number" && typeof item !== "bigint") return false;
  }
  return true;
}

function ownDataValue(object: JsObject, key: Key): unknown {
  const property = getOwnProperty(object, key);
  return property === undefined || $isHole(property.$descriptorValue) ? undefined : property.$descriptorValue;
}

/** Without the indices of lists and strings, whose items are shown apart. */
function inspectedKeys(object: JsObject, showHidden: boolean): Key[] {
  const isList = $isArray(object) || isTypedArray(object);
  const all = isList ? object_named_keys(object) : ownKeys(object);
  const keys: Key[] = [];
  let first: number = object instanceof JsString ? object.$stringData.length : 0;
  if (isProxy(object) && isArray(object)) while (first < all.length && all[first] !== "length") first++;
  for (let i = first; i < all.length; i++) if (showHidden || isOwnEnumerable(object, all[i])) $push(keys, all[i]);
  return keys;
}

/** The value of a property of `holder`, which `receiver` has or inherits. */
function inspectProperty(inspector: Inspector, holder: JsObject, receiver: JsObject, key: Key, step?: string): string {
  const property = getOwnProperty(holder, key);
  if (property === undefined) return inspectNested(inspector, holder[key], step);
  if (!$isHole(property.$descriptorValue)) return inspectNested(inspector, property.$descriptorValue, step);
  const hasSetter = property.$setter !== undefined;
  if (property.$getter === undefined) {
    return hasSetter ? styled(inspector, "[Setter]", "special") : styled(inspector, "undefined", "undefined");
  }
  const label = hasSetter ? "[Getter/Setter" : "[Getter";
  const getters = inspector.$inspectOptions.getters;
  if (getters !== true && getters !== (hasSetter ? "set" : "get")) return styled(inspector, `${label}]`, "special");
  let text: string;
  try {
    const value = $call(property.$getter, receiver);
    if ($isObject(value)) return `${styled(inspector, `${label}]`, "special")} ${inspectNested(inspector, value)}`;
    text = inspectNested(inspector, value);
  } catch (error) {
    text = `<Inspection threw (${inspectNested(inspector, error)})>`;
  }
  return `${styled(inspector, `${label}:`, "special")} ${text}${styled(inspector, "]", "special")}`;
}

/** A property with its key. */
function inspectNamed(inspector: Inspector, holder: JsObject, receiver: JsObject, key: Key, inList: boolean): string {
  const attributes = ownAttributes(holder, key);
  // With `compact: true`, a long value starts on a line of its own.
  const mayDrop = inspector.$inspectCompact === INSPECT_ALL_COMPACT && !inList && (attributes & ACCESSOR) === 0;
  const text = inspectProperty(inspector, holder, receiver, key, mayDrop ? "   " : "  ");
  const drops = mayDrop && console_width(withoutColours(inspector, text)) > inspector.$inspectWidth;
  const name = primitiveText(key);
  let label = name;
  if (typeof key === "symbol") label = styled(inspector, name, "symbol");
  else if (name === "__proto__") label = "['__proto__']";
  else if (isPlainKey(name)) label = styled(inspector, name, "name");
  else label = styled(inspector, checkedText(console_quote(name)), "string");
  if ((attributes & ENUMERABLE) === 0 && name !== "__proto__") label = `[${label}]`;
  return drops ? `${label}:\n${inspector.$inspectIndent}   ${text}` : `${label}: ${text}`;
}

/** ASCII letters, underscores and, after the first, digits. */
function isPlainKey(key: string): boolean {
  for (let i = 0; i < key.length; i++) {
    const unit = $charCodeAt(key, i);
    const letter = (unit | 0x20) >= 0x61 && (unit | 0x20) <= 0x7a;
    if (!letter && unit !== 0x5f && (i === 0 || unit < 0x30 || unit > 0x39)) return false;
  }
  return key !== "";
}
