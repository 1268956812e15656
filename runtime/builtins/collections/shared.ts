// What the four keyed collections have in common.

function collectionPrototype(newTarget: unknown, fallback: JsObject, name: string): JsObject {
  if (newTarget === undefined) throwTypeError(`Constructor ${name} requires 'new'`);
  return getPrototypeFromConstructor(newTarget as JsFunction, fallback);
}

/** @inline */
function storeEntry(table: Cell, key: unknown, value: unknown): void {
  if (!table_set(table, key, value)) throwRangeError("Collection maximum size exceeded");
}

/** @inline */
function entryOrUndefined(table: Cell, key: unknown): unknown {
  const value = table_get(table, key);
  return $isHole(value) ? undefined : value;
}

/** @inline */
function entryOrInsert(table: Cell, key: unknown, value: unknown): unknown {
  const found = table_get(table, key);
  if (!$isHole(found)) return found;
  storeEntry(table, key, value);
  return value;
}

/** @inline */
function entryOrCompute(table: Cell, key: unknown, compute: JsFunction): unknown {
  const found = table_get(table, key);
  if (!$isHole(found)) return found;
  const value = $call(compute, undefined, key === 0 ? 0 : key);
  storeEntry(table, key, value);
  return value;
}

/** AddEntriesFromIterable, with the collection's own `set`. */
function addEntriesToCollection(collection: JsObject, iterable: unknown): void {
  const set = requireCallable(collection.set);
  forEachOf(iterable, (entry: unknown): void => {
    if (!$isObject(entry)) throwTypeError(`Iterator value ${describe(entry)} is not an entry object`);
    $call(set, collection, entry[0], entry[1]);
  });
}

function addValuesToCollection(collection: JsObject, iterable: unknown): void {
  const add = requireCallable(collection.add);
  forEachOf(iterable, (value: unknown): void => {
    $call(add, collection, value);
  });
}
