// Stable sorting: a merge sort over short ranges that are sorted by binary insertion.
//
// Calls of the comparator are the main cost, and both halves use close to the fewest possible. Input
// that is already sorted takes one call an element. The list is private, so no comparator can change
// it, and an inconsistent one only yields some permutation.

const SHORT_SORT_RANGE = 32;

$define(ArrayPrototype, {
  sort(comparator: unknown): unknown {
    requireComparator(comparator);
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    const sorted = sortIndexedProperties(object, length, comparator, true);
    if (sorted.length === length && isStillDense(object, length)) {
      array_replace(object, 0, length, sorted);
      return object;
    }
    for (let index: int = 0; index < length; index++) setOrDeleteElement(object, index, $dense(sorted, index));
    return object;
  },

  toSorted(comparator: unknown): unknown {
    requireComparator(comparator);
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    requireDenseLength(length);
    return sortIndexedProperties(object, length, comparator, false);
  },
});

function requireComparator(comparator: unknown): void {
  if (comparator !== undefined && !$isCallable(comparator)) {
    throwTypeError(`The comparison function must be either a function or undefined: ${describe(comparator)}`);
  }
}

function sortIndexedProperties(object: JsObject, length: int, comparator: unknown, skipHoles: boolean): unknown[] {
  const list: unknown[] = [];
  let undefinedCount: int = 0;
  for (let index: int = 0; index < length; index++) {
    const value = skipHoles ? presentElement(object, index) : object[index];
    if (value === undefined) undefinedCount++;
    else if (!$isHole(value)) $push(list, value);
  }
  const count = list.length | 0;
  // Only a merge needs the scratch list, and only for its left half.
  sortRange(list, count > SHORT_SORT_RANGE ? array_slice(list, 0, count >> 1) : list, 0, count, comparator);
  for (; undefinedCount > 0; undefinedCount--) $push(list, undefined);
  return list;
}

/**
 * Whether `later` must move ahead of `earlier`.
 * @inline
 */
function sortsBefore(later: unknown, earlier: unknown, comparator: unknown): boolean {
  if (comparator === undefined) return toString(later) < toString(earlier);
  return toNumber($call(comparator, undefined, later, earlier)) < 0;
}

function sortRange(list: unknown[], scratch: unknown[], start: i32, end: i32, comparator: unknown): void {
  if (end - start <= SHORT_SORT_RANGE) return sortShortRange(list, start, end, comparator);
  const middle: i32 = (start + end) >> 1;
  sortRange(list, scratch, start, middle, comparator);
  sortRange(list, scratch, middle, end, comparator);
  if (!sortsBefore(list[middle], list[middle - 1], comparator)) return;

  const leftCount: i32 = middle - start;
  for (let index: i32 = 0; index < leftCount; index++) scratch[index] = list[start + index];
  let left: i32 = 0;
  let right: i32 = middle;
  let out: i32 = start;
  while (left < leftCount && right < end) {
    const earlier = scratch[left];
    const later = list[right];
    if (sortsBefore(later, earlier, comparator)) {
      list[out++] = later;
      right++;
    } else {
      list[out++] = earlier;
      left++;
    }
  }
  while (left < leftCount) list[out++] = scratch[left++];
}

function sortShortRange(list: unknown[], start: i32, end: i32, comparator: unknown): void {
  if (end - start < 2) return;
  for (let next: i32 = orderLeadingRun(list, start, end, comparator); next < end; next++) {
    const value = list[next];
    let low: i32 = start;
    let high: i32 = next;
    while (low < high) {
      const middle: i32 = (low + high) >> 1;
      if (sortsBefore(value, list[middle], comparator)) high = middle;
      else low = middle + 1;
    }
    for (let index: i32 = next; index > low; index--) list[index] = list[index - 1];
    list[low] = value;
  }
}

/** Finds where the first run ends. One that strictly descends is reversed, which keeps the sort stable. */
function orderLeadingRun(list: unknown[], start: i32, end: i32, comparator: unknown): i32 {
  const descends = sortsBefore(list[start + 1], list[start], comparator);
  let runEnd: i32 = start + 2;
  while (runEnd < end && sortsBefore(list[runEnd], list[runEnd - 1], comparator) === descends) runEnd++;
  for (let low: i32 = start, high: i32 = runEnd - 1; descends && low < high; low++, high--) {
    const value = list[low];
    list[low] = list[high];
    list[high] = value;
  }
  return runEnd;
}
