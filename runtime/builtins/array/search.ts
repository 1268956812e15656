// The array methods that look an element up by index or by value.

$define(ArrayPrototype, {
  /** @inline */
  at(index: unknown): unknown {
    if (!$isPlainArray(this) || typeof index !== "number" || !$likely((index | 0) === index)) {
      const object = toObject(this);
      return elementFromEitherEnd(object, lengthOfArrayLike(object), index);
    }
    const at: int = index < 0 ? this.length + (index | 0) : index | 0;
    return at >= 0 && at < this.length ? usualValue(this, at) : undefined;
  },

  indexOf(wanted: unknown, fromIndex?: unknown): int {
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    if (length === 0) return -1;
    const start = relativeIndex(fromIndex, length, 0);
    if (isStillDense(object, length)) return array_index_of(object, wanted, start);
    for (let index: int = start; index < length; index++) {
      const value = presentElement(object, index);
      if (!$isHole(value) && value === wanted) return index;
    }
    return -1;
  },

  lastIndexOf(wanted: unknown, fromIndex?: unknown): int {
    const object = toObject(this);
    return lastIndexOfElement(object, lengthOfArrayLike(object), wanted, $argumentCount() > 1 ? fromIndex : -1);
  },

  includes(wanted: unknown, fromIndex?: unknown): boolean {
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    if (length === 0) return false;
    const start = relativeIndex(fromIndex, length, 0);
    if (isStillDense(object, length)) return array_includes(object, wanted, start);
    for (let index: int = start; index < length; index++) {
      if (sameValueZero(object[index], wanted)) return true;
    }
    return false;
  },
});

/** A negative index counts from the end. The result may be out of range, or infinite. */
function indexFromEitherEnd(index: unknown, length: int): number {
  const relative = toIntegerOrInfinity(index);
  return $compact(relative < 0 ? length + relative : relative);
}

function elementFromEitherEnd(object: JsObject, length: int, index: unknown): unknown {
  const at = indexFromEitherEnd(index, length);
  return at >= 0 && at < length ? object[at] : undefined;
}

function lastIndexOfElement(object: JsObject, length: int, wanted: unknown, fromIndex: unknown): int {
  if (length === 0) return -1;
  const start = indexFromEitherEnd(fromIndex, length);
  if (start < 0) return -1;
  for (let index: int = start < length ? start : length - 1; index >= 0; index--) {
    const value = presentElement(object, index);
    if (!$isHole(value) && value === wanted) return index;
  }
  return -1;
}
