// The methods of Set that take another set, or anything with `size`, `has` and `keys`.
// Programs can see which of the two sets is walked, so each method chooses as the specification does.

declare class SetRecord extends Slots {
  $setLike: JsObject;
  $setLikeSize: number;
  $setLikeHas: JsFunction;
  $setLikeKeys: JsFunction;
  constructor(prototype: null, object: JsObject, size: number, has: JsFunction, keys: JsFunction);
}

function getSetRecord(value: unknown): SetRecord {
  if (!$isObject(value)) throwTypeError(`${describe(value)} is not a set-like object`);
  const size = $math("trunc", toNumber(value.size));
  if (size !== size) throwTypeError("The .size property must not be NaN");
  if (size < 0) throwRangeError("The .size property must not be negative");
  const has = requireCallable(value.has);
  return new SetRecord(null, value, size, has, requireCallable(value.keys));
}

/** @inline */
function setRecordHas(other: SetRecord, value: unknown): boolean {
  return !!$call(other.$setLikeHas, other.$setLike, value);
}

function setRecordKeys(other: SetRecord): JsObject {
  return getIteratorFromMethod(other.$setLike, other.$setLikeKeys);
}

/** Whether the other set's `has` answers `expected` for every value of the table. */
function otherAgreesOnAll(table: Cell, other: SetRecord, expected: boolean): boolean {
  for (let cursor = table_next(table, 0); cursor >= 0; cursor = table_next(table, cursor + 1)) {
    if (setRecordHas(other, table_key(table, cursor)) !== expected) return false;
  }
  return true;
}

/** Whether the table answers `expected` for every key of the other set. */
function tableAgreesOnAll(table: Cell, other: SetRecord, expected: boolean): boolean {
  const keys = setRecordKeys(other);
  const next = keys.next;
  for (let key = iteratorStepValue(keys, next); !$isHole(key); key = iteratorStepValue(keys, next)) {
    if (table_has(table, key) !== expected) {
      iteratorClose(keys);
      return false;
    }
  }
  return true;
}

$define(SetPrototype, {
  union(operand: unknown): JsObject {
    const table = setTable(this, "Set.prototype.union");
    const keys = setRecordKeys(getSetRecord(operand));
    const next = keys.next;
    const result = table_copy(table);
    for (let key = iteratorStepValue(keys, next); !$isHole(key); key = iteratorStepValue(keys, next)) {
      storeEntry(result, key, undefined);
    }
    return new JsSet(SetPrototype, result);
  },

  intersection(operand: unknown): JsObject {
    const table = setTable(this, "Set.prototype.intersection");
    const other = getSetRecord(operand);
    const result = table_new();
    if (table_size(table) <= other.$setLikeSize) {
      for (let cursor = table_next(table, 0); cursor >= 0; cursor = table_next(table, cursor + 1)) {
        const key = table_key(table, cursor);
        if (setRecordHas(other, key)) storeEntry(result, key, undefined);
      }
    } else {
      const keys = setRecordKeys(other);
      const next = keys.next;
      for (let key = iteratorStepValue(keys, next); !$isHole(key); key = iteratorStepValue(keys, next)) {
        if (table_has(table, key)) storeEntry(result, key, undefined);
      }
    }
    return new JsSet(SetPrototype, result);
  },

  difference(operand: unknown): JsObject {
    const table = setTable(this, "Set.prototype.difference");
    const other = getSetRecord(operand);
    const result = table_copy(table);
    if (table_size(table) <= other.$setLikeSize) {
      for (let cursor = table_next(result, 0); cursor >= 0; cursor = table_next(result, cursor + 1)) {
        const key = table_key(result, cursor);
        if (setRecordHas(other, key)) table_delete(result, key);
      }
    } else {
      const keys = setRecordKeys(other);
      const next = keys.next;
      for (let key = iteratorStepValue(keys, next); !$isHole(key); key = iteratorStepValue(keys, next)) {
        table_delete(result, key);
      }
    }
    return new JsSet(SetPrototype, result);
  },

  symmetricDifference(operand: unknown): JsObject {
    const table = setTable(this, "Set.prototype.symmetricDifference");
    const keys = setRecordKeys(getSetRecord(operand));
    const next = keys.next;
    const result = table_copy(table);
    for (let key = iteratorStepValue(keys, next); !$isHole(key); key = iteratorStepValue(keys, next)) {
      if (table_has(table, key)) table_delete(result, key);
      else storeEntry(result, key, undefined);
    }
    return new JsSet(SetPrototype, result);
  },

  isSubsetOf(operand: unknown): boolean {
    const table = setTable(this, "Set.prototype.isSubsetOf");
    const other = getSetRecord(operand);
    return table_size(table) <= other.$setLikeSize && otherAgreesOnAll(table, other, true);
  },

  isSupersetOf(operand: unknown): boolean {
    const table = setTable(this, "Set.prototype.isSupersetOf");
    const other = getSetRecord(operand);
    return table_size(table) >= other.$setLikeSize && tableAgreesOnAll(table, other, true);
  },

  isDisjointFrom(operand: unknown): boolean {
    const table = setTable(this, "Set.prototype.isDisjointFrom");
    const other = getSetRecord(operand);
    if (table_size(table) <= other.$setLikeSize) return otherAgreesOnAll(table, other, false);
    return tableAgreesOnAll(table, other, false);
  },
});
