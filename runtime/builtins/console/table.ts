// The text of `console.table`. A table is a list of columns, each a list of cells with its heading first.

function tabulate(data: JsObject, chosen: JsObject | undefined, options: JsObject | undefined): string {
  if (data instanceof JsMap) return tabulateEntries(data.$table, 0, mapEntryStep, options);
  if (data instanceof JsSet) return tabulateEntries(data.$table, 0, tableKeyStep, options);
  if (data instanceof JsMapIterator || data instanceof JsSetIterator) {
    return tabulateEntries(data.$iteratedTable, data.$tableCursor, data.$nativeStep, options);
  }
  const labels = enumerableOwnKeys(data);
  // As an object, it puts the columns whose names are indices first.
  const named = $create(null);
  let primitives: unknown[] | undefined = undefined;
  for (let row = 0; row < labels.length; row++) {
    const item = data[labels[row]];
    if (!$isObject(item) && chosen === undefined) {
      primitives ??= ["Values"];
      primitives[row + 1] = tableCell(item, options);
      continue;
    }
    const keys = chosen === undefined ? enumerableOwnKeys(item as JsObject) : createListFromArrayLike(chosen);
    for (let i = 0; i < keys.length; i++) {
      const key = toString(keys[i]);
      named[key] ??= [key];
      if ($isObject(item) && hasOwnProperty(item, key))
        (named[key] as JsObject)[row + 1] = tableCell(item[key], options);
    }
  }
  const columns = joinLists([joinLists(["(index)"], labels)], enumerableOwnProperties(named, false));
  if (primitives !== undefined) $push(columns, primitives);
  return drawTable(columns as unknown[][]);
}

/** `step` is that of an iterator, and says what to show of each entry. */
function tabulateEntries(table: Cell, start: number, step: JsFunction, options: JsObject | undefined): string {
  const indices = ["(iteration index)"];
  const keys = ["Key"];
  const values = ["Values"];
  for (let i = table_next(table, start); i >= 0; i = table_next(table, i + 1)) {
    const key = table_key(table, i);
    const value = step === mapEntryStep || step === mapValueStep ? table_value(table, i) : key;
    $push(indices, tableCell(indices.length - 1, options));
    if (step === mapEntryStep) $push(keys, tableCell(key, options));
    $push(values, tableCell(value, options));
  }
  return drawTable(step === mapEntryStep ? [indices, keys, values] : [indices, values]);
}

function tableCell(value: unknown, options: JsObject | undefined): string {
  const isList = isArray(value) || isTypedArray(value);
  const isWide = $isObject(value) && !$isCallable(value) && !isList && enumerableOwnKeys(value).length > 2;
  return inspectWithOptions(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...options });
}

/** The first column has every cell, and the others may lack some. */
function drawTable(columns: unknown[][]): string {
  const lines: string[] = [];
  const rules: string[] = [];
  for (let row = 0; row < columns[0].length; row++) $push(lines, "│");
  for (let i = 0; i < columns.length; i++) {
    const cells: string[] = [];
    const widths: number[] = [];
    let widest: number = 0;
    for (let row = 0; row < lines.length; row++) {
      $push(cells, hasOwnProperty(columns[i] as unknown[] & JsObject, row) ? toString(columns[i][row]) : "");
      $push(widths, console_width(console_strip_escapes(cells[row])));
      widest = $math("max", widest, widths[row]);
    }
    for (let row = 0; row < lines.length; row++) {
      lines[row] += ` ${cells[row]}${checkedText(text_fill(" ", widest - widths[row]))} │`;
    }
    $push(rules, checkedText(text_fill("─", widest + 2)));
  }
  lines[0] = `┌${joinTexts(rules, "┬")}┐\n${lines[0]}\n├${joinTexts(rules, "┼")}┤`;
  return `${joinTexts(lines, "\n")}\n└${joinTexts(rules, "┴")}┘`;
}
