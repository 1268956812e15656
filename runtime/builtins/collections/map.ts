// Map.

/** @kind Map */
declare class JsMap extends Slots {
  $table: Cell;
  constructor(prototype: JsObject, table: Cell);
}

/** @inline */
function mapTable(receiver: unknown, method: string): Cell {
  if (!(receiver instanceof JsMap)) throwIncompatibleReceiver(method, receiver);
  return receiver.$table;
}

const MapPrototype = $object(ObjectPrototype);

const MapConstructor = $constructor("Map", 0, MapPrototype, function (iterable: unknown): JsObject {
  const map = new JsMap(collectionPrototype(new.target, MapPrototype, "Map"), table_new());
  if (iterable !== undefined && iterable !== null) addEntriesToCollection(map, iterable);
  return map;
});
$define(globalObject, { Map: MapConstructor });

$define(MapConstructor, {
  groupBy(items: unknown, callback: unknown): JsObject {
    if (items === undefined || items === null) throwTypeError("Map.groupBy called on null or undefined");
    const keyOf = requireCallable(callback);
    const groups = table_new();
    forEachOf(items, (value: unknown, index: unknown): void => {
      const key = $call(keyOf, undefined, value, index);
      const group = table_get(groups, key);
      if ($isHole(group)) storeEntry(groups, key, [value]);
      else $push(group as unknown[], value);
    });
    return new JsMap(MapPrototype, groups);
  },

  get [symbolSpecies](): unknown {
    return this;
  },
});

/** @inline */
const mapEntries = $function("entries", function (this: unknown): JsObject {
  return createMapIterator(mapTable(this, "Map.prototype.entries"), mapEntryStep);
});

$define(MapPrototype, {
  /** @inline */
  get(key: unknown): unknown {
    return entryOrUndefined(mapTable(this, "Map.prototype.get"), key);
  },

  /** @inline */
  set(key: unknown, value: unknown): unknown {
    storeEntry(mapTable(this, "Map.prototype.set"), key, value);
    return this;
  },

  /** @inline */
  has(key: unknown): boolean {
    return !$isHole(table_get(mapTable(this, "Map.prototype.has"), key));
  },

  /** @inline */
  delete(key: unknown): boolean {
    return table_delete(mapTable(this, "Map.prototype.delete"), key);
  },

  clear(): void {
    table_clear(mapTable(this, "Map.prototype.clear"));
  },

  entries: mapEntries,

  /** @inline */
  forEach(callback: unknown, receiver?: unknown): void {
    const table = mapTable(this, "Map.prototype.forEach");
    const visit = requireCallable(callback);
    for (let cursor = table_next(table, 0); cursor >= 0; cursor = table_next(table, cursor + 1)) {
      $call(visit, receiver, table_value(table, cursor), table_key(table, cursor), this);
    }
  },

  /** @inline */
  keys(): JsObject {
    return createMapIterator(mapTable(this, "Map.prototype.keys"), tableKeyStep);
  },

  /** @inline */
  get size(): i32 {
    return table_size(mapTable(this, "get Map.prototype.size"));
  },

  /** @inline */
  values(): JsObject {
    return createMapIterator(mapTable(this, "Map.prototype.values"), mapValueStep);
  },

  getOrInsert(key: unknown, value: unknown): unknown {
    return entryOrInsert(mapTable(this, "Map.prototype.getOrInsert"), key, value);
  },

  getOrInsertComputed(key: unknown, callback: unknown): unknown {
    return entryOrCompute(mapTable(this, "Map.prototype.getOrInsertComputed"), key, requireCallable(callback));
  },

  [symbolToStringTag]: $readonly("Map"),
  [symbolIterator]: mapEntries,
});
