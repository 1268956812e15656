// Set, but for the methods that take another set.

/** @kind Set */
declare class JsSet extends Slots {
  $table: Cell;
  constructor(prototype: JsObject, table: Cell);
}

/** @inline */
function setTable(receiver: unknown, method: string): Cell {
  if (!(receiver instanceof JsSet)) throwIncompatibleReceiver(method, receiver);
  return receiver.$table;
}

const SetPrototype = $object(ObjectPrototype);

const SetConstructor = $constructor("Set", 0, SetPrototype, function (iterable: unknown): JsObject {
  const set = new JsSet(collectionPrototype(new.target, SetPrototype, "Set"), table_new());
  if (iterable !== undefined && iterable !== null) addValuesToCollection(set, iterable);
  return set;
});
$define(globalObject, { Set: SetConstructor });

$define(SetConstructor, {
  get [symbolSpecies](): unknown {
    return this;
  },
});

/** @inline */
const setValues = $function("values", function (this: unknown): JsObject {
  return createSetIterator(setTable(this, "Set.prototype.values"), tableKeyStep);
});

$define(SetPrototype, {
  /** @inline */
  has(value: unknown): boolean {
    return !$isHole(table_get(setTable(this, "Set.prototype.has"), value));
  },

  /** @inline */
  add(value: unknown): unknown {
    storeEntry(setTable(this, "Set.prototype.add"), value, undefined);
    return this;
  },

  /** @inline */
  delete(value: unknown): boolean {
    return table_delete(setTable(this, "Set.prototype.delete"), value);
  },

  clear(): void {
    table_clear(setTable(this, "Set.prototype.clear"));
  },

  /** @inline */
  entries(): JsObject {
    return createSetIterator(setTable(this, "Set.prototype.entries"), setEntryStep);
  },

  /** @inline */
  forEach(callback: unknown, receiver?: unknown): void {
    const table = setTable(this, "Set.prototype.forEach");
    const visit = requireCallable(callback);
    for (let cursor = table_next(table, 0); cursor >= 0; cursor = table_next(table, cursor + 1)) {
      const value = table_key(table, cursor);
      $call(visit, receiver, value, value, this);
    }
  },

  /** @inline */
  get size(): i32 {
    return table_size(setTable(this, "get Set.prototype.size"));
  },

  values: setValues,
  keys: setValues,
  [symbolToStringTag]: $readonly("Set"),
  [symbolIterator]: setValues,
});
