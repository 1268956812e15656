// The array methods that change their receiver. Dense arrays go to the kernel.

$define(ArrayPrototype, {
  /**
   * @inline
   * @length 1
   */
  push(first: unknown, ...others: unknown[]): int {
    const count = $argumentCount();
    if (count === 1 && $isPlainArray(this) && $isIntact("ArrayHoles") && $likely(this.length < MAX_DENSE_LENGTH)) {
      $push(this, first);
      return this.length;
    }
    return count === 1 ? pushElement(this, first) : pushElements(toObject(this), count, first, others);
  },

  /** @inline */
  pop(): unknown {
    if (!$isPlainArray(this)) return popElement(this);
    const length = this.length;
    if (length === 0) return undefined;
    const value = $dense(this, length - 1);
    if (!$likely(!$isHole(value))) return popElement(this);
    inline_array_drop_last(this);
    return value;
  },

  shift(): unknown {
    if (isMovableArray(this)) return (this as unknown[]).length === 0 ? undefined : array_shift(this);
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    if (length === 0) {
      object.length = 0;
      return undefined;
    }
    const first = object[0];
    replaceElements(object, length, 0, 1, []);
    return first;
  },

  /** @length 1 */
  unshift(...items: unknown[]): int {
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    requireSafeLength(length + items.length);
    replaceElements(object, length, 0, 0, items);
    return length + items.length;
  },

  splice(start: unknown, deleteCount: unknown, ...items: unknown[]): unknown {
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    const from = relativeIndex(start, length, 0);
    const to = spliceEnd($argumentCount(), deleteCount, from, length);
    requireSafeLength(length - (to - from) + items.length);
    const removed = sliceElements(object, length, from, to);
    replaceElements(object, length, from, to, items);
    return removed;
  },

  fill(value: unknown, start?: unknown, end?: unknown): unknown {
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    const from = relativeIndex(start, length, 0);
    const to = relativeIndex(end, length, length);
    if ($isPlainArray(object)) requireDenseLength(to - from);
    if (from < to && isStillDense(object, length)) array_fill(object, value, from, to);
    else for (let index: int = from; index < to; index++) object[index] = value;
    return object;
  },

  copyWithin(target: unknown, start: unknown, end?: unknown): unknown {
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    const to = relativeIndex(target, length, 0);
    const from = relativeIndex(start, length, 0);
    const count = $math("min", relativeIndex(end, length, length) - from, length - to);
    moveElements(object, to, from, count, from < to && to < from + count);
    return object;
  },

  reverse(): unknown {
    if (isDenseArray(this)) {
      array_reverse(this);
      return this;
    }
    const object = toObject(this);
    for (let lower: int = 0, upper: int = lengthOfArrayLike(object) - 1; lower < upper; lower++, upper--) {
      const lowerValue = presentElement(object, lower);
      const upperValue = presentElement(object, upper);
      if ($isHole(lowerValue) && $isHole(upperValue)) continue;
      setOrDeleteElement(object, lower, upperValue);
      setOrDeleteElement(object, upper, lowerValue);
    }
    return object;
  },
});

/** @inline */
function isMovableArray(value: unknown): value is unknown[] {
  return isDenseArray(value) || ($isArray(value) && array_is_movable(value));
}

function pushElement(receiver: unknown, value: unknown): int {
  if (!$isArray(receiver) || !array_is_movable(receiver) || receiver.length >= MAX_DENSE_LENGTH) {
    return pushElements(toObject(receiver), 1, value, []);
  }
  $push(receiver, value);
  return (receiver as unknown[]).length;
}

function pushElements(object: JsObject, count: i32, first: unknown, others: unknown[]): int {
  const length = lengthOfArrayLike(object);
  requireSafeLength(length + count);
  if (count > 0 && isMovableArray(object)) {
    requireDenseLength(length + count);
    $push(object, first);
    if (count > 1) array_extend(object, others, 0, others.length, false);
    return length + count;
  }
  for (let index: i32 = 0; index < count; index++) object[length + index] = index === 0 ? first : others[index - 1];
  setLength(object, length + count);
  return length + count;
}

function popElement(receiver: unknown): unknown {
  if (!$isArray(receiver) || !array_is_movable(receiver)) return popProperty(toObject(receiver));
  const length = (receiver as unknown[]).length;
  if (length === 0) return undefined;
  const value = $dense(receiver, length - 1);
  inline_array_drop_last(receiver);
  return $isHole(value) ? undefined : value;
}

function popProperty(object: JsObject): unknown {
  const length = lengthOfArrayLike(object);
  if (length === 0) {
    object.length = 0;
    return undefined;
  }
  const value = object[length - 1];
  delete object[length - 1];
  object.length = length - 1;
  return value;
}

/** Where the range that `splice` or `toSpliced` removes ends. */
function spliceEnd(argumentCount: i32, deleteCount: unknown, start: int, length: int): int {
  if (argumentCount < 2) return argumentCount === 0 ? start : length;
  const count = toIntegerOrInfinity(deleteCount);
  return count <= 0 ? start : count >= length - start ? length : $compact(start + count);
}

function setOrDeleteElement(object: JsObject, index: int, value: unknown): void {
  if ($isHole(value)) delete object[index];
  else object[index] = value;
}

function moveElements(object: JsObject, to: int, from: int, count: int, backwards: boolean): void {
  for (let done: int = 0; done < count; done++) {
    const offset = backwards ? count - 1 - done : done;
    setOrDeleteElement(object, to + offset, presentElement(object, from + offset));
  }
}

/** Puts `items` in the place of a range and sets the length, as `splice`, `shift` and `unshift` all do. */
function replaceElements(object: JsObject, length: int, start: int, end: int, items: unknown[]): void {
  const growth = items.length - (end - start);
  if (isMovableArray(object) && object.length === length) {
    requireDenseLength(length + growth);
    return array_replace(object, start, end, items);
  }
  if (growth !== 0) moveElements(object, end + growth, end, length - end, growth > 0);
  for (let index: int = length - 1; index >= length + growth; index--) delete object[index];
  for (let index: u32 = 0; index < items.length; index++) object[start + index] = items[index];
  object.length = length + growth;
}
