// The array methods that take a callback.
//
// Each has a loop for plain arrays that is small enough to inline, and leaves other receivers to a
// routine that typed arrays share. The loops stay exact when the callback changes the array, since
// they look each element up afresh and take the specification's steps when it is not dense.

/**
 * `presentElement`, where an absent one is rare.
 * @inline
 */
function usualElement(array: JsObject, index: int): unknown {
  const value = $dense(array, index);
  return $likely(!$isHole(value)) ? value : presentElement(array, index);
}

/**
 * Get, where an absent element is rare.
 * @inline
 */
function usualValue(array: JsObject, index: int): unknown {
  const value = $dense(array, index);
  return $likely(!$isHole(value)) ? value : array[index];
}

$define(ArrayPrototype, {
  /** @inline */
  forEach(callback: unknown, thisArg?: unknown): void {
    if (!$isPlainArray(this) || !$isCallable(callback))
      return forEachElement(toObject(this), undefined, callback, thisArg);
    const length = this.length;
    for (let index: u32 = 0; index < length; index++) {
      const value = usualElement(this, index);
      if (!$isHole(value)) $call(callback, thisArg, value, index, this);
    }
  },

  /** @inline */
  map(callback: unknown, thisArg?: unknown): unknown {
    if (!$isPlainArray(this) || !$isIntact("ArraySpecies") || !$isCallable(callback)) {
      return mapArrayLike(toObject(this), callback, thisArg);
    }
    const length = this.length;
    const result: unknown[] = [];
    for (let index: u32 = 0; index < length; index++) {
      const value = usualElement(this, index);
      if ($likely(!$isHole(value))) $push(result, $call(callback, thisArg, value, index, this));
      else array_lengthen(result, index + 1);
    }
    return result;
  },

  /** @inline */
  filter(callback: unknown, thisArg?: unknown): unknown {
    if (!$isPlainArray(this) || !$isIntact("ArraySpecies") || !$isCallable(callback)) {
      return filterArrayLike(toObject(this), callback, thisArg);
    }
    const length = this.length;
    const result: unknown[] = [];
    for (let index: u32 = 0; index < length; index++) {
      const value = usualElement(this, index);
      if (!$isHole(value) && $call(callback, thisArg, value, index, this)) $push(result, value);
    }
    return result;
  },

  /** @inline */
  some(callback: unknown, thisArg?: unknown): boolean {
    if (!$isPlainArray(this) || !$isCallable(callback)) {
      return anyElementIs(true, toObject(this), undefined, callback, thisArg);
    }
    const length = this.length;
    for (let index: u32 = 0; index < length; index++) {
      const value = usualElement(this, index);
      if (!$isHole(value) && $call(callback, thisArg, value, index, this)) return true;
    }
    return false;
  },

  /** @inline */
  every(callback: unknown, thisArg?: unknown): boolean {
    if (!$isPlainArray(this) || !$isCallable(callback)) {
      return !anyElementIs(false, toObject(this), undefined, callback, thisArg);
    }
    const length = this.length;
    for (let index: u32 = 0; index < length; index++) {
      const value = usualElement(this, index);
      if (!$isHole(value) && !$call(callback, thisArg, value, index, this)) return false;
    }
    return true;
  },

  /** @inline */
  find(predicate: unknown, thisArg?: unknown): unknown {
    if (!$isPlainArray(this) || !$isCallable(predicate)) {
      return findElement(toObject(this), undefined, predicate, thisArg, FORWARDS, "value");
    }
    const length = this.length;
    for (let index: u32 = 0; index < length; index++) {
      const value = usualValue(this, index);
      if ($call(predicate, thisArg, value, index, this)) return value;
    }
    return undefined;
  },

  /** @inline */
  findIndex(predicate: unknown, thisArg?: unknown): int {
    if (!$isPlainArray(this) || !$isCallable(predicate)) {
      return findElement(toObject(this), undefined, predicate, thisArg, FORWARDS, "index") as int;
    }
    const length = this.length;
    for (let index: u32 = 0; index < length; index++) {
      if ($call(predicate, thisArg, usualValue(this, index), index, this)) return index;
    }
    return -1;
  },

  findLast(predicate: unknown, thisArg?: unknown): unknown {
    return findElement(toObject(this), undefined, predicate, thisArg, BACKWARDS, "value");
  },

  findLastIndex(predicate: unknown, thisArg?: unknown): int {
    return findElement(toObject(this), undefined, predicate, thisArg, BACKWARDS, "index") as int;
  },

  /** @inline */
  reduce(callback: unknown, initial?: unknown): unknown {
    const hasInitial = $argumentCount() > 1;
    if (!$isPlainArray(this) || !$isCallable(callback)) {
      return reduceElements(toObject(this), undefined, callback, hasInitial ? initial : $hole, FORWARDS);
    }
    let accumulator = hasInitial ? initial : $dense(this, 0);
    if (!$likely(!$isHole(accumulator))) return reduceElements(this, undefined, callback, $hole, FORWARDS);
    const length = this.length;
    for (let index: u32 = hasInitial ? 0 : 1; index < length; index++) {
      const value = usualElement(this, index);
      if (!$isHole(value)) accumulator = $call(callback, undefined, accumulator, value, index, this);
    }
    return accumulator;
  },

  reduceRight(callback: unknown, initial?: unknown): unknown {
    return reduceElements(toObject(this), undefined, callback, $argumentCount() > 1 ? initial : $hole, BACKWARDS);
  },

  /** @inline */
  flatMap(mapper: unknown, thisArg?: unknown): unknown {
    if (!$isPlainArray(this) || !$isIntact("ArraySpecies") || !$isCallable(mapper)) {
      return flatMapArrayLike(toObject(this), mapper, thisArg);
    }
    const length = this.length;
    const result = [] as unknown as unknown[] & JsObject;
    for (let index: u32 = 0; index < length; index++) {
      const value = usualElement(this, index);
      if (!$isHole(value)) flattenValue(result, result.length, $call(mapper, thisArg, value, index, this), 1);
    }
    return result;
  },

  flat(depth?: unknown): unknown {
    const source = toObject(this);
    const length = lengthOfArrayLike(source);
    const levels = depth === undefined ? 1 : toIntegerOrInfinity(depth);
    const result = arraySpeciesCreate(source, 0);
    flattenIntoArray(result, 0, source, length, levels);
    return result;
  },
});

// In the shared routines `typedLength` is the length of a typed array, whose elements are all visited
// even if it shrinks, or `undefined` for an array-like, whose absent elements are skipped.

const FORWARDS = 1;
const BACKWARDS = -1;

/** Reads the length and checks the callback, in that order. */
function lengthToVisit(object: JsObject, typedLength: i32 | undefined, callback: unknown): int {
  const length = typedLength === undefined ? lengthOfArrayLike(object) : typedLength;
  requireCallable(callback);
  return length;
}

/** @inline */
function elementToVisit(object: JsObject, typedLength: i32 | undefined, index: int): unknown {
  return typedLength === undefined ? presentElement(object, index) : object[index];
}

function forEachElement(object: JsObject, typedLength: i32 | undefined, callback: unknown, thisArg: unknown): void {
  const length = lengthToVisit(object, typedLength, callback);
  for (let index: int = 0; index < length; index++) {
    const value = elementToVisit(object, typedLength, index);
    if (!$isHole(value)) $call(callback, thisArg, value, index, object);
  }
}

function anyElementIs(
  wanted: boolean,
  object: JsObject,
  typedLength: i32 | undefined,
  callback: unknown,
  thisArg: unknown,
): boolean {
  const length = lengthToVisit(object, typedLength, callback);
  for (let index: int = 0; index < length; index++) {
    const value = elementToVisit(object, typedLength, index);
    if (!$isHole(value) && !$call(callback, thisArg, value, index, object) !== wanted) return true;
  }
  return false;
}

/** FindViaPredicate. `wanted` is "index" or "value". */
function findElement(
  object: JsObject,
  typedLength: i32 | undefined,
  predicate: unknown,
  thisArg: unknown,
  step: i32,
  wanted: string,
): unknown {
  const length = lengthToVisit(object, typedLength, predicate);
  for (let index: int = step === FORWARDS ? 0 : length - 1; index >= 0 && index < length; index += step) {
    const value = object[index];
    if ($call(predicate, thisArg, value, index, object)) return wanted === "index" ? index : value;
  }
  return wanted === "index" ? -1 : undefined;
}

/** `initial` is the hole if there is none. */
function reduceElements(
  object: JsObject,
  typedLength: i32 | undefined,
  callback: unknown,
  initial: unknown,
  step: i32,
): unknown {
  const length = lengthToVisit(object, typedLength, callback);
  let accumulator = initial;
  for (let index: int = step === FORWARDS ? 0 : length - 1; index >= 0 && index < length; index += step) {
    const value = elementToVisit(object, typedLength, index);
    if ($isHole(value)) continue;
    accumulator = $isHole(accumulator) ? value : $call(callback, undefined, accumulator, value, index, object);
  }
  if ($isHole(accumulator)) throwTypeError("Reduce of empty array with no initial value");
  return accumulator;
}

function mapArrayLike(object: JsObject, callback: unknown, thisArg: unknown): JsObject {
  const length = lengthToVisit(object, undefined, callback);
  const result = arraySpeciesCreate(object, length);
  for (let index: int = 0; index < length; index++) {
    const value = presentElement(object, index);
    if (!$isHole(value)) createDataProperty(result, index, $call(callback, thisArg, value, index, object));
  }
  return result;
}

function filterArrayLike(object: JsObject, callback: unknown, thisArg: unknown): JsObject {
  const length = lengthToVisit(object, undefined, callback);
  const result = arraySpeciesCreate(object, 0);
  let count: int = 0;
  for (let index: int = 0; index < length; index++) {
    const value = presentElement(object, index);
    if (!$isHole(value) && $call(callback, thisArg, value, index, object)) appendElement(result, count++, value);
  }
  return result;
}

function flatMapArrayLike(object: JsObject, mapper: unknown, thisArg: unknown): JsObject {
  const length = lengthToVisit(object, undefined, mapper);
  const result = arraySpeciesCreate(object, 0);
  let count: int = 0;
  for (let index: int = 0; index < length; index++) {
    const value = presentElement(object, index);
    if (!$isHole(value)) count = flattenValue(result, count, $call(mapper, thisArg, value, index, object), 1);
  }
  return result;
}

/** Adds a value or, if it is an array and depth remains, its elements. It gives the next free index. */
function flattenValue(target: JsObject, at: int, value: unknown, depth: number): int {
  if (depth > 0 && $isObject(value) && isArray(value)) {
    return flattenIntoArray(target, at, value, lengthOfArrayLike(value), depth - 1);
  }
  appendElement(target, at, value);
  return at + 1;
}

function flattenIntoArray(target: JsObject, start: int, source: JsObject, length: int, depth: number): int {
  let at = start;
  for (let index: int = 0; index < length; index++) {
    const value = presentElement(source, index);
    if (!$isHole(value)) at = flattenValue(target, at, value, depth);
  }
  return at;
}
