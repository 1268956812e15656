// The iterator helpers whose counts must already be integers: `chunks`, `windows` and `includes`.

$define(IteratorPrototype, {
  chunks(size: unknown): JsObject {
    const iterator = thisIterator(this, "chunks");
    const count = groupSize(iterator, size);
    const next = iterator.next;
    let hasEnded = false;
    return createIteratorHelper(iterator, (helper: unknown): unknown => {
      const chunk: unknown[] = [];
      hasEnded = hasEnded || !fillGroup(helper as JsIteratorHelper, next, chunk, count);
      return chunk.length === 0 ? $hole : chunk;
    });
  },

  windows(size: unknown, undersized?: unknown): JsObject {
    const iterator = thisIterator(this, "windows");
    const count = groupSize(iterator, size);
    if (undersized !== undefined && undersized !== "only-full" && undersized !== "allow-partial") {
      refuseArgument(iterator, makeTypeError(`${describe(undersized)} is neither "only-full" nor "allow-partial"`));
    }
    const next = iterator.next;
    const window: unknown[] = [];
    let hasEnded = false;
    return createIteratorHelper(iterator, (helper: unknown): unknown => {
      if (hasEnded) return $hole;
      const isFirst = window.length === 0;
      if (!isFirst) array_shift(window);
      hasEnded = !fillGroup(helper as JsIteratorHelper, next, window, count);
      const isPartial = isFirst && window.length !== 0 && undersized === "allow-partial";
      return !hasEnded || isPartial ? array_slice(window, 0, window.length) : $hole;
    });
  },

  includes(wanted: unknown, skipped?: unknown): boolean {
    const iterator = thisIterator(this, "includes");
    const remaining = skipped === undefined ? 0 : skipped;
    if (typeof remaining !== "number" || $math("trunc", remaining) !== remaining) {
      refuseArgument(iterator, makeTypeError(`${describe(skipped)} is not an integer`));
    }
    let toSkip = iteratorLimit(iterator, remaining);
    const isWanted = (value: unknown): boolean => toSkip-- <= 0 && sameValueZero(value, wanted);
    return !$isHole(findInIterator(iterator, isWanted, true));
  },
});

function refuseArgument(iterator: JsObject, error: JsObject): never {
  iteratorAbort(iterator);
  throw error;
}

function groupSize(iterator: JsObject, size: unknown): u32 {
  if (typeof size !== "number" || !numberIsIntegral(size)) {
    refuseArgument(iterator, makeTypeError(`${describe(size)} is not an integer`));
  }
  if (size < 1 || size > MAX_ARRAY_LENGTH) refuseArgument(iterator, makeRangeError(`Invalid size ${size}`));
  return size >>> 0;
}

/** Adds values until there are `count`. If the source ends first it gives false, and the source is never closed. */
function fillGroup(helper: JsIteratorHelper, next: unknown, group: unknown[], count: u32): boolean {
  while (group.length < count) {
    const value = iteratorStepValue(helper.$helperSource as JsObject, next);
    if ($isHole(value)) {
      helper.$helperSource = undefined;
      return false;
    }
    $push(group, value);
  }
  return true;
}
