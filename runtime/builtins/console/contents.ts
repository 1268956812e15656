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
  if (isTypedArray(object)) return inspectTypedArray(inspector, object);
  if (object instanceof JsMap) return inspectTable(inspector, object.$table, 0, undefined);
  if (object instanceof JsSet) return inspectTable(inspector, object.$table, 0, tableKeyStep);
  if (object instanceof JsMapIterator || object instanceof JsSetIterator) {
    return inspectTable(inspector, object.$iteratedTable, object.$tableCursor, object.$nativeStep);
  }
  if (object instanceof JsPromise) {
    if (object.$promiseState === PROMISE_PENDING) return [styled(inspector, "<pending>", "special")];
    const result = inspectNested(inspector, object.$promiseResult);
    return [
      object.$promiseState === PROMISE_REJECTED ? `${styled(inspector, "<rejected>", "special")} ${result}` : result,
    ];
  }
  if (object instanceof JsArrayBuffer) {
    const contents = object.$detached ? styled(inspector, "(detached)", "special") : inspectBytes(inspector, object);
    return [contents, inspectSlot(inspector, "[byteLength]", object.$byteLength)];
  }
  if (object instanceof JsDataView) {
    return [
      inspectSlot(inspector, "[byteLength]", object.$viewLength),
      inspectSlot(inspector, "[byteOffset]", object.$viewOffset),
      inspectSlot(inspector, "[buffer]", object.$viewBuffer),
    ];
  }
  return $hasKind(object, "WeakMap", "WeakSet") ? [styled(inspector, "<items unknown>", "special")] : [];
}

function inspectSlot(inspector: Inspector, label: string, value: unknown): string {
  return `${styled(inspector, label, "string")}: ${inspectNested(inspector, value)}`;
}

function inspectTypedArray(inspector: Inspector, array: JsTypedArray): string[] {
  const entries = inspectItems(inspector, array, array.$viewLength);
  if (!inspector.$inspectHidden) return entries;
  const labels = ["[BYTES_PER_ELEMENT]", "[length]", "[byteLength]", "[byteOffset]"];
  const values = [1 << elementShift(array), array.$viewLength, viewByteLength(array), array.$viewOffset];
  for (let i = 0; i < labels.length; i++) $push(entries, `${labels[i]}: ${inspectNested(inspector, values[i])}`);
  $push(entries, `[buffer]: ArrayBuffer { [byteLength]: ${inspectNested(inspector, array.$viewBuffer.$byteLength)} }`);
  return entries;
}

function inspectItems(inspector: Inspector, list: JsObject, length: number): string[] {
  const entries: string[] = [];
  let keys: Key[] | undefined = undefined;
  let present: number = 0;
  let index: number = 0;
  while (index < length && entries.length < inspector.$inspectMaxItems) {
    if (hasOwnProperty(list, index)) {
      $push(entries, inspectProperty(inspector, list, list, index));
      present++;
      index++;
    } else {
      // The keys say where a gap ends, however long it is.
      keys ??= ownKeys(list);
      const key = present < keys.length ? keys[present] : "length";
      const next = typeof key === "symbol" ? NaN : toNumber(key);
      const end = next > index && next < length ? next : length;
      $push(entries, styled(inspector, `<${counted(end - index, "empty item")}>`, "undefined"));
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
    if (entries.length >= inspector.$inspectMaxItems) {
      omitted++;
    } else if (step === tableKeyStep || step === mapValueStep) {
      $push(entries, inspectNested(inspector, step === tableKeyStep ? table_key(table, i) : table_value(table, i)));
    } else {
      const value = step === setEntryStep ? table_key(table, i) : table_value(table, i);
      const pair = [inspectNested(inspector, table_key(table, i)), inspectNested(inspector, value)];
      $push(entries, step === undefined ? `${pair[0]} => ${pair[1]}` : enclosePair(inspector, pair));
    }
  }
  if (omitted > 0) $push(entries, `... ${counted(omitted, "more item")}`);
  return entries;
}

function enclosePair(inspector: Inspector, pair: string[]): string {
  const indent = inspector.$inspectIndent;
  inspector.$inspectIndent = `${indent}  `;
  const text = encloseEntries(inspector, "", "[", pair, "]", inspector.$inspectCompact > 0);
  inspector.$inspectIndent = indent;
  return text;
}

function inspectBytes(inspector: Inspector, buffer: JsArrayBuffer): string {
  const count: i32 = $math("min", buffer.$byteLength, $math("max", inspector.$inspectMaxItems, 0)) | 0;
  const omitted = buffer.$byteLength > count ? ` ... ${counted(buffer.$byteLength - count, "more byte")}` : "";
  const shown = spacedHex(buffer, 0, count);
  return `${styled(inspector, "[Uint8Contents]", "special")}: <${shown}${omitted}>`;
}

function spacedHex(buffer: JsArrayBuffer, start: i32, length: i32): string {
  let text = "";
  for (let i: i32 = 0; i < length; i = (i + 1) | 0) {
    const byte = $load("Uint8", buffer_address(buffer), (start + i) | 0);
    text += (i === 0 ? "" : " ") + text_slice(number_to_radix(0x100 + byte, 16), 1, 3);
  }
  return text;
}
