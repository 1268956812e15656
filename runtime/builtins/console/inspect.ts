// Any value as text, in the way of Node's `util.inspect`. It calls no getter that it lists and no proxy trap.

const INSPECT_DEPTH = 2;

declare class Inspector extends Slots {
  $inspectDepth: number;
  $inspectHidden: boolean;
  /** The objects that are being shown, outermost first. */
  $inspectPath: InspectedObject | undefined;
  /** Those that something inside them referred back to. */
  $inspectCycles: JsObject[];
  /** The level of the object that was opened last. */
  $inspectLatestLevel: i32;
  constructor(prototype: null, depth: number, hidden: boolean, path: undefined, cycles: JsObject[], latestLevel: i32);
}

declare class InspectedObject extends Slots {
  $inspected: JsObject;
  $inspectedOuter: InspectedObject | undefined;
  $inspectedLevel: i32;
  /** Of the lines that close it. */
  $inspectedIndent: string;
  constructor(prototype: null, object: JsObject, outer: InspectedObject | undefined, level: i32, indent: string);
}

function inspect(value: unknown, depth: number, showHidden: boolean): string {
  return inspectValue(new Inspector(null, depth, showHidden, undefined, [], 0), value);
}

function inspectWithOptions(value: unknown, options: unknown): string {
  if (!$isObject(options)) return inspect(value, INSPECT_DEPTH, false);
  const depth = options.depth;
  return inspect(value, depth === undefined ? INSPECT_DEPTH : toNumber(depth ?? Infinity), !!options.showHidden);
}

const inspectFunction = $function("inspect", function (value: unknown, options: unknown): string {
  return inspectWithOptions(value, options);
});

const plainStyleFunction = $function("stylizeNoColor", function (text: unknown): unknown {
  return text;
});

function inspectValue(inspector: Inspector, value: unknown): string {
  const outer = inspector.$inspectPath;
  const indent = outer === undefined ? "" : `${outer.$inspectedIndent}  `;
  if (typeof value === "string") return inspectString(value, indent);
  if (!$isObject(value)) return primitiveText(value as Primitive);
  if (isProxy(value)) {
    const target = inline_proxy_target(value);
    return target === null ? "<Revoked Proxy>" : `Proxy(${inspectValue(inspector, target)})`;
  }
  const level = outer === undefined ? 0 : outer.$inspectedLevel + 1;
  const custom = customInspection(value, inspector.$inspectDepth - level);
  if (custom !== value) {
    if ($isObject(custom) && !$isCallable(custom)) return inspectValue(inspector, custom);
    return custom === null ? "null" : indentLaterLines(toString(custom), indent);
  }
  for (let open = outer; open !== undefined; open = open.$inspectedOuter) {
    if (open.$inspected !== value) continue;
    if (cycleNumber(inspector, value) === 0) $push(inspector.$inspectCycles, value);
    return `[Circular *${cycleNumber(inspector, value)}]`;
  }
  return inspectObject(inspector, new InspectedObject(null, value, outer, level, indent));
}

/** What the object would rather be shown as, or else itself. */
function customInspection(object: JsObject, depth: number): unknown {
  const method = object[symbolInspectCustom];
  if (!$isCallable(method)) return object;
  // A prototype has the method, but is no instance.
  const constructor = ownDataValue(object, "constructor");
  if ($isObject(constructor) && constructor.prototype === object) return object;
  return $call(method, object, depth, { depth, colors: false, stylize: plainStyleFunction }, inspectFunction);
}

/** From one, or zero if nothing refers back to it. */
function cycleNumber(inspector: Inspector, object: JsObject): number {
  const cycles = inspector.$inspectCycles;
  for (let i = 0; i < cycles.length; i++) if (cycles[i] === object) return i + 1;
  return 0;
}

function inspectObject(inspector: Inspector, open: InspectedObject): string {
  const object = open.$inspected;
  const indent = open.$inspectedIndent;
  const keys = inspectedKeys(object, inspector.$inspectHidden);
  const name = constructorNameOf(object) ?? namelessChainText(inspector, object, open.$inspectedLevel);
  const tag = inspectedTag(object, name, inspector.$inspectHidden);
  const list = $isArray(object) || isTypedArray(object);

  const summary = summarizeObject(object, name, tag, indent);
  const shownKeys = object instanceof JsError ? inspectedErrorKeys(object, keys, summary as string) : keys;
  const heading = summary ?? objectHeading(object, name, tag);
  const opening = (heading === "" ? "" : `${heading} `) + (list ? "[" : "{");
  const closing = list ? "]" : "}";
  if (shownKeys.length === 0 && !hasInspectedContents(object) && !(list && inspector.$inspectHidden)) {
    return summary ?? opening + closing;
  }
  if (open.$inspectedLevel > inspector.$inspectDepth) {
    if (object instanceof JsRegExp) return heading;
    const label = classLabel(name, tag, $isArray(object) ? "Array" : tag === "" ? "Object" : tag, "");
    return name === undefined ? label : `[${label}]`;
  }

  inspector.$inspectPath = open;
  inspector.$inspectLatestLevel = open.$inspectedLevel;
  const entries = inspectContents(inspector, object);
  for (let i = 0; i < shownKeys.length; i++) $push(entries, inspectProperty(inspector, object, shownKeys[i], true));
  inspector.$inspectPath = open.$inspectedOuter;

  const rows =
    list && entries.length > 6 ? arrangeInColumns(entries, indent, allNumeric(object, entries.length)) : entries;
  const cycle = cycleNumber(inspector, object);
  const reference = cycle === 0 ? "" : `<ref *${cycle}> `;
  // Only the three innermost levels share lines.
  const mayJoin = rows.length === entries.length && inspector.$inspectLatestLevel - open.$inspectedLevel < 3;
  const uncounted = summary === undefined && cycle === 0 ? 0 : 1;
  return encloseEntries(reference + opening, rows, closing, indent, mayJoin ? INSPECT_LINE_WIDTH + uncounted : 0);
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
  const all = ownKeys(object);
  const keys: Key[] = [];
  let first: number = 0;
  if (isTypedArray(object)) first = (object as JsTypedArray).$viewLength;
  else if (object instanceof JsString) first = object.$stringData.length;
  else if ($isArray(object)) while (all[first] !== "length") first++;
  for (let i = first; i < all.length; i++) if (showHidden || isOwnEnumerable(object, all[i])) $push(keys, all[i]);
  return keys;
}

function inspectProperty(inspector: Inspector, object: JsObject, key: Key, labelled: boolean): string {
  const property = getOwnProperty(object, key);
  let text: string;
  if (property === undefined) text = inspectValue(inspector, object[key]);
  else if (!$isHole(property.$descriptorValue)) text = inspectValue(inspector, property.$descriptorValue);
  else if (property.$getter === undefined) text = property.$setter === undefined ? "undefined" : "[Setter]";
  else text = property.$setter === undefined ? "[Getter]" : "[Getter/Setter]";
  if (!labelled) return text;
  const hidden = property !== undefined && (property.$descriptorFlags & ENUMERABLE) === 0;
  const name = primitiveText(key);
  if (name === "__proto__") return `['__proto__']: ${text}`;
  const label = typeof key === "symbol" || isPlainKey(name) ? name : checkedText(console_quote(name));
  return hidden ? `[${label}]: ${text}` : `${label}: ${text}`;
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
