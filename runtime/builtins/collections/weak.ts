// WeakMap and WeakSet. A key that cannot be held weakly is never stored, so looking for one needs no test.

/** @kind WeakMap */
declare class JsWeakMap extends Slots {
  $table: Cell;
  constructor(prototype: JsObject, table: Cell);
}

/** @kind WeakSet */
declare class JsWeakSet extends Slots {
  $table: Cell;
  constructor(prototype: JsObject, table: Cell);
}

/** @inline */
function weakMapTable(receiver: unknown, method: string): Cell {
  if (!(receiver instanceof JsWeakMap)) throwIncompatibleReceiver(method, receiver);
  return receiver.$table;
}

/** @inline */
function weakSetTable(receiver: unknown, method: string): Cell {
  if (!(receiver instanceof JsWeakSet)) throwIncompatibleReceiver(method, receiver);
  return receiver.$table;
}

/** @inline */
function weakMapKey(key: unknown): unknown {
  if (!weak_accepts(key)) throwTypeError("Invalid value used as weak map key");
  return key;
}

const WeakMapPrototype = $object(ObjectPrototype);

const WeakMapConstructor = $constructor("WeakMap", 0, WeakMapPrototype, function (iterable: unknown): JsObject {
  const map = new JsWeakMap(collectionPrototype(new.target, WeakMapPrototype, "WeakMap"), table_new_weak());
  if (iterable !== undefined && iterable !== null) addEntriesToCollection(map, iterable);
  return map;
});

$define(WeakMapPrototype, {
  delete(key: unknown): boolean {
    return table_delete(weakMapTable(this, "WeakMap.prototype.delete"), key);
  },

  /** @inline */
  get(key: unknown): unknown {
    return entryOrUndefined(weakMapTable(this, "WeakMap.prototype.get"), key);
  },

  set(key: unknown, value: unknown): unknown {
    storeEntry(weakMapTable(this, "WeakMap.prototype.set"), weakMapKey(key), value);
    return this;
  },

  /** @inline */
  has(key: unknown): boolean {
    return table_has(weakMapTable(this, "WeakMap.prototype.has"), key);
  },

  getOrInsert(key: unknown, value: unknown): unknown {
    return entryOrInsert(weakMapTable(this, "WeakMap.prototype.getOrInsert"), weakMapKey(key), value);
  },

  getOrInsertComputed(key: unknown, callback: unknown): unknown {
    const table = weakMapTable(this, "WeakMap.prototype.getOrInsertComputed");
    return entryOrCompute(table, weakMapKey(key), requireCallable(callback));
  },

  [symbolToStringTag]: $readonly("WeakMap"),
});

const WeakSetPrototype = $object(ObjectPrototype);

const WeakSetConstructor = $constructor("WeakSet", 0, WeakSetPrototype, function (iterable: unknown): JsObject {
  const set = new JsWeakSet(collectionPrototype(new.target, WeakSetPrototype, "WeakSet"), table_new_weak());
  if (iterable !== undefined && iterable !== null) addValuesToCollection(set, iterable);
  return set;
});

$define(WeakSetPrototype, {
  delete(value: unknown): boolean {
    return table_delete(weakSetTable(this, "WeakSet.prototype.delete"), value);
  },

  /** @inline */
  has(value: unknown): boolean {
    return table_has(weakSetTable(this, "WeakSet.prototype.has"), value);
  },

  add(value: unknown): unknown {
    const table = weakSetTable(this, "WeakSet.prototype.add");
    if (!weak_accepts(value)) throwTypeError("Invalid value used in weak set");
    storeEntry(table, value, undefined);
    return this;
  },

  [symbolToStringTag]: $readonly("WeakSet"),
});

$define(globalObject, { WeakMap: WeakMapConstructor, WeakSet: WeakSetConstructor });
