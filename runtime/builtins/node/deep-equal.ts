// `util.isDeepStrictEqual`.

declare class Comparison extends Slots {
  /** The objects, of either side, that are being compared. */
  $comparedObjects: Cell;
  $skipsPrototypes: boolean;
  constructor(prototype: null, objects: Cell, skipsPrototypes: boolean);
}

const isDeepStrictEqualFunction = $function(
  "isDeepStrictEqual",
  function (left: unknown, right: unknown, skipsPrototypes: unknown): boolean {
    return areDeeplyEqual(new Comparison(null, table_new(), !!skipsPrototypes), left, right);
  },
);

/** Functions compare as primitives do. */
function hasDepth(value: unknown): value is JsObject {
  return $isObject(value) && !$isCallable(value);
}

function areDeeplyEqual(comparison: Comparison, left: unknown, right: unknown): boolean {
  if (same_value(left, right)) return true;
  if (!hasDepth(left) || !hasDepth(right)) return false;
  if (!comparison.$skipsPrototypes && !haveSameClass(left, right)) return false;
  if (comparedKind(left) !== comparedKind(right) || !haveSameSlots(left, right)) return false;
  const keys = inspectedKeys(left, false);
  if (keys.length !== inspectedKeys(right, false).length) return false;

  // Two cycles are equal if they close together.
  const open = comparison.$comparedObjects;
  if (table_has(open, left) || table_has(open, right)) return table_has(open, left) && table_has(open, right);
  storeEntry(open, left, true);
  storeEntry(open, right, true);
  let areEqual = haveEqualContents(comparison, left, right);
  for (let i = 0; areEqual && i < keys.length; i++) {
    areEqual = isOwnEnumerable(right, keys[i]) && areDeeplyEqual(comparison, left[keys[i]], right[keys[i]]);
  }
  table_delete(open, right);
  table_delete(open, left);
  return areEqual;
}

function haveSameClass(left: JsObject, right: JsObject): boolean {
  const constructor = left.constructor;
  if (constructor !== undefined && !hasOwnProperty(left, "constructor")) return constructor === right.constructor;
  return getPrototypeOf(left) === getPrototypeOf(right);
}

/** A proxy counts as a plain object or an array. */
function comparedKind(object: JsObject): i32 {
  if (isProxy(object)) return isArray(object) ? $kind("Array") : $kind("Ordinary");
  return $hasKind(object, "MappedArguments") ? $kind("Arguments") : $kindOf(object);
}

/** Compares what is no object within two objects of one kind. */
function haveSameSlots(left: JsObject, right: JsObject): boolean {
  if (left[symbolToStringTag] !== right[symbolToStringTag]) return false;
  if (isArray(left)) return left.length === right.length;
  if (left instanceof JsDate) return same_value(left.$dateTime, (right as JsDate).$dateTime);
  if (left instanceof JsRegExp) {
    const other = right as JsRegExp;
    const isSamePattern = left.$regExpSource === other.$regExpSource && regExpLetters(left) === regExpLetters(other);
    return isSamePattern && left.lastIndex === other.lastIndex;
  }
  if (left instanceof JsArrayBuffer || isBufferView(left)) {
    return compareBytes(viewOf(left), viewOf(right as JsArrayBuffer | BufferView)) === 0;
  }
  if (left instanceof JsMap || left instanceof JsSet) {
    return table_size(left.$table) === table_size((right as JsMap | JsSet).$table);
  }
  if (left instanceof JsUrl) return urlText(left) === urlText(right as JsUrl);
  if (left instanceof JsPromise || $hasKind(left, "WeakMap", "WeakSet")) return false;
  return same_value(boxedValue(left), boxedValue(right));
}

function haveEqualContents(comparison: Comparison, left: JsObject, right: JsObject): boolean {
  if (isArray(left)) return haveEqualItems(comparison, left, right);
  if (left instanceof JsMap) return haveEqualEntries(comparison, left.$table, (right as JsMap).$table, true);
  if (left instanceof JsSet) return haveEqualEntries(comparison, left.$table, (right as JsSet).$table, false);
  if (!(left instanceof JsError) && !hasInChain(left, ErrorPrototype)) return true;
  const keys = ["message", "name", "cause", "errors"];
  for (let i = 0; i < keys.length; i++) if (!areDeeplyEqual(comparison, left[keys[i]], right[keys[i]])) return false;
  return hasOwnProperty(left, "cause") === hasOwnProperty(right, "cause");
}

function haveEqualItems(comparison: Comparison, left: JsObject, right: JsObject): boolean {
  const length = lengthOfArrayLike(left);
  for (let i: int = 0; i < length; i++) {
    const item = left[i];
    if (item === undefined && !hasOwnProperty(left, i)) return haveEqualSparseItems(comparison, left, right, i);
    if (!areDeeplyEqual(comparison, item, right[i]) || (item === undefined && !hasOwnProperty(right, i))) return false;
  }
  return true;
}

/** Goes by the keys, which may be far fewer than the length. The first `done` items were there, and equal. */
function haveEqualSparseItems(comparison: Comparison, left: JsObject, right: JsObject, done: int): boolean {
  const keys = enumerableOwnKeys(left);
  if (keys.length !== enumerableOwnKeys(right).length) return false;
  for (let i = done; i < keys.length; i++) {
    if (!hasOwnProperty(right, keys[i]) || !areDeeplyEqual(comparison, left[keys[i]], right[keys[i]])) return false;
  }
  return true;
}

/** Each entry whose key is an object needs a partner of its own. The tables have the same size. */
function haveEqualEntries(comparison: Comparison, left: Cell, right: Cell, hasValues: boolean): boolean {
  const unmatched = table_copy(right);
  const rest: unknown[] = [];
  for (let i = table_next(left, 0); i >= 0; i = table_next(left, i + 1)) {
    const key = table_key(left, i);
    const value = hasValues ? table_value(left, i) : undefined;
    if (table_has(right, key) && (!hasValues || areDeeplyEqual(comparison, value, table_get(right, key)))) {
      table_delete(unmatched, key);
    } else if (hasDepth(key)) {
      $push(rest, key);
      $push(rest, value);
    } else {
      return false;
    }
  }
  for (let next = 0; next < rest.length; next += 2) {
    let i = table_next(unmatched, 0);
    for (; i >= 0; i = table_next(unmatched, i + 1)) {
      if (!areDeeplyEqual(comparison, rest[next], table_key(unmatched, i))) continue;
      if (!hasValues || areDeeplyEqual(comparison, rest[next + 1], table_value(unmatched, i))) break;
    }
    if (i < 0) return false;
    table_delete(unmatched, table_key(unmatched, i));
  }
  return true;
}
