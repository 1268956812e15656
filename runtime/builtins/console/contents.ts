// What an inspected object holds apart from its named properties.

function hasInspectedContents(object: JsObject): boolean {
  if ($isArray(object)) return object.length > 0;
  if (isTypedArray(object)) return object.$viewLength > 0;
  if (object instanceof JsMap || object instanceof JsSet) return table_size(object.$table) > 0;
  return (
    object instanceof JsMapIterator ||
    object instanceof JsSetIterator ||
    object instanceof JsPromise ||
    $hasKind(object, "WeakMap", "WeakSet") ||
    $hasKind(object, "ArrayBuffer", "DataView")
  );
}

function inspectContents(inspector: Inspector, object: JsObject): string[] {
  if ($isArray(object)) return inspectItems(inspector, object, object.length);
  if (isTypedArray(object)) return inspectItems(inspector, object, object.$viewLength);
  if (object instanceof JsMap) return inspectTable(inspector, object.$table, 0, undefined);
  if (object instanceof JsSet) return inspectTable(inspector, object.$table, 0, tableKeyStep);
  if (object instanceof JsMapIterator || object instanceof JsSetIterator) {
    return inspectTable(inspector, object.$iteratedTable, object.$tableCursor, object.$nativeStep);
  }
  if (object instanceof JsPromise) {
    if (object.$promiseState === 0) return ["<pending>"];
    return [(object.$promiseState === 2 ? "<rejected> " : "") + inspectValue(inspector, object.$promiseResult)];
  }
  if (object instanceof JsArrayBuffer) {
    return [object.$detached ? "(detached)" : inspectBytes(object), `[byteLength]: ${object.$byteLength}`];
  }
  if (object instanceof JsDataView) {
    const buffer = inspectValue(inspector, object.$viewBuffer);
    return [`[byteLength]: ${object.$viewLength}`, `[byteOffset]: ${object.$viewOffset}`, `[buffer]: ${buffer}`];
  }
  return $hasKind(object, "WeakMap", "WeakSet") ? ["<items unknown>"] : [];
}

function inspectItems(inspector: Inspector, list: JsObject, length: number): string[] {
  const entries: string[] = [];
  let keys: Key[] | undefined = undefined;
  let present: number = 0;
  let index: number = 0;
  while (index < length && entries.length < INSPECT_MAX_ITEMS) {
    if (hasOwnProperty(list, index)) {
      $push(entries, inspectProperty(inspector, list, index, false));
      present++;
      index++;
    } else {
      // The keys say where a gap ends, however long it is.
      keys ??= ownKeys(list);
      const key = present < keys.length ? keys[present] : "length";
      const next = typeof key === "symbol" ? NaN : toNumber(key);
      const end = next > index && next < length ? next : length;
      $push(entries, `<${counted(end - index, "empty item")}>`);
      index = end;
    }
  }
  if (index < length) $push(entries, `... ${counted(length - index, "more item")}`);
  return entries;
}

/** `step` is that of an iterator, and says what to show of each entry. A map itself has none. */
function inspectTable(inspector: Inspector, table: Cell, start: number, step: JsFunction | undefined): string[] {
  const entries: string[] = [];
  let omitted: number = 0;
  for (let i = table_next(table, start); i >= 0; i = table_next(table, i + 1)) {
    if (entries.length === INSPECT_MAX_ITEMS) {
      omitted++;
    } else if (step === tableKeyStep || step === mapValueStep) {
      $push(entries, inspectValue(inspector, step === tableKeyStep ? table_key(table, i) : table_value(table, i)));
    } else {
      const value = step === setEntryStep ? table_key(table, i) : table_value(table, i);
      const pair: string[] = [inspectValue(inspector, table_key(table, i)), inspectValue(inspector, value)];
      const indent = `${(inspector.$inspectPath as InspectedObject).$inspectedIndent}  `;
      $push(
        entries,
        step === undefined ? joinTexts(pair, " => ") : encloseEntries("[", pair, "]", indent, INSPECT_LINE_WIDTH),
      );
    }
  }
  if (omitted > 0) $push(entries, `... ${counted(omitted, "more item")}`);
  return entries;
}

function inspectBytes(buffer: JsArrayBuffer): string {
  const length = buffer.$byteLength;
  const shown = spacedHex(buffer, 0, $math("min", length, INSPECT_MAX_ITEMS));
  const omitted = length > INSPECT_MAX_ITEMS ? ` ... ${counted(length - INSPECT_MAX_ITEMS, "more byte")}` : "";
  return `[Uint8Contents]: <${shown}${omitted}>`;
}

function spacedHex(buffer: JsArrayBuffer, start: i32, length: i32): string {
  let text = "";
  for (let i: i32 = 0; i < length; i = (i + 1) | 0) {
    const byte = $load("Uint8", buffer_address(buffer), (start + i) | 0);
    text += (i === 0 ? "" : " ") + text_slice(number_to_radix(0x100 + byte, 16), 1, 3);
  }
  return text;
}
