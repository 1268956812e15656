// `%TypedArray%.prototype`.
//
// Converting an argument may shrink or detach the buffer, so a method reads the length again before it
// hands a range to the kernel.

/** @inline */
const typedArrayValues = $function("values", function (this: unknown): JsObject {
  return createArrayIterator(validateTypedArray(this, "%TypedArray%.prototype.values"), arrayValueStep);
});

$define(TypedArrayPrototype, {
  get buffer(): JsObject {
    return thisTypedArray(this).$viewBuffer;
  },

  /** @inline */
  get byteLength(): i32 {
    const array = thisTypedArray(this);
    return array.$viewLength << elementShift(array);
  },

  get byteOffset(): i32 {
    const array = thisTypedArray(this);
    return viewIsOutOfBounds(array) ? 0 : array.$viewOffset;
  },

  /** @inline */
  get length(): i32 {
    if (!$hasKind(this, "Int8Array", "BigUint64Array")) throwTypeError("this is not a typed array.");
    return (this as JsTypedArray).$viewLength;
  },

  get [symbolToStringTag](): string | undefined {
    return isTypedArray(this) ? typedArrayName(this) : undefined;
  },

  /** @inline */
  entries(): JsObject {
    return createArrayIterator(validateTypedArray(this, "%TypedArray%.prototype.entries"), arrayEntryStep);
  },
  /** @inline */
  keys(): JsObject {
    return createArrayIterator(validateTypedArray(this, "%TypedArray%.prototype.keys"), arrayKeyStep);
  },
  values: typedArrayValues,
  [symbolIterator]: typedArrayValues,

  // Copying and changing.

  set(source: unknown, offset?: unknown): void {
    const target = thisTypedArray(this);
    const at = toIntegerOrInfinity(offset);
    if (at < 0) throwRangeError("offset is out of bounds");
    const room = validViewLength(target, "%TypedArray%.prototype.set") - at;
    if (isTypedArray(source)) {
      const count = validViewLength(source, "%TypedArray%.prototype.set");
      requireSameContentType(target, source);
      if (count > room) throwRangeError("offset is out of bounds");
      return buffer_copy_elements(target, at | 0, source, 0, count);
    }
    const values = toObject(source);
    const count = lengthOfArrayLike(values);
    if (count > room) throwRangeError("offset is out of bounds");
    copyFromArrayLike(target, at | 0, values, count | 0);
  },

  subarray(start: unknown, end: unknown): JsObject {
    const array = thisTypedArray(this);
    const length = array.$viewLength;
    const from = relativeIndex(start, length, 0);
    const to = relativeIndex(end, length, length);
    const offset = $compact(array.$viewOffset + (from << elementShift(array)));
    const count: i32 = to > from ? (to - from) | 0 : 0;
    const species = typedArraySpecies(array);
    const buffer = array.$viewBuffer;
    if (species === array.$typedConstructor && buffer.$maxByteLength === NOT_RESIZABLE && !buffer.$detached) {
      return buffer_new_view(array, getPrototypeFromConstructor(species, TypedArrayPrototype), offset | 0, count);
    }
    const made =
      end === undefined && array.$viewFixedLength === TRACKS_LENGTH
        ? $construct(species, species, buffer, offset)
        : $construct(species, species, buffer, offset, count);
    const result = validateTypedArray(made, "%TypedArray%.prototype.subarray");
    requireSameContentType(array, result);
    return result;
  },

  slice(start: unknown, end: unknown): JsObject {
    const array = validateTypedArray(this, "%TypedArray%.prototype.slice");
    const length = array.$viewLength;
    const from = relativeIndex(start, length, 0);
    const to = relativeIndex(end, length, length);
    const result = typedArraySpeciesCreate(array, to > from ? to - from : 0);
    if (to <= from) return result;
    const count: i32 = $math("min", to, validViewLength(array, "%TypedArray%.prototype.slice")) - from;
    if (result.$viewBuffer === array.$viewBuffer) {
      // The copy goes upwards even where the two overlap.
      for (let index: i32 = 0; index < count; index++) result[index] = array[from + index];
    } else if (count > 0) {
      buffer_copy_elements(result, 0, array, from, count);
    }
    return result;
  },

  fill(value: unknown, start?: unknown, end?: unknown): JsObject {
    const array = validateTypedArray(this, "%TypedArray%.prototype.fill");
    const length = array.$viewLength;
    const element = toElementOf(array, value);
    const from = relativeIndex(start, length, 0);
    const to: i32 = $math(
      "min",
      relativeIndex(end, length, length),
      validViewLength(array, "%TypedArray%.prototype.fill"),
    );
    if (from < to) buffer_fill(array, element, from, to);
    return array;
  },

  copyWithin(target: unknown, start: unknown, end?: unknown): JsObject {
    const array = validateTypedArray(this, "%TypedArray%.prototype.copyWithin");
    const length = array.$viewLength;
    const to = relativeIndex(target, length, 0);
    const from = relativeIndex(start, length, 0);
    const wanted = $math("min", relativeIndex(end, length, length) - from, length - to);
    if (wanted <= 0) return array;
    const room = validViewLength(array, "%TypedArray%.prototype.copyWithin") - $math("max", to, from);
    if (room > 0) buffer_copy_elements(array, to, array, from, $math("min", wanted, room));
    return array;
  },

  reverse(): JsObject {
    const array = validateTypedArray(this, "%TypedArray%.prototype.reverse");
    buffer_reverse(array);
    return array;
  },

  toReversed(): JsObject {
    const array = validateTypedArray(this, "%TypedArray%.prototype.toReversed");
    const result = cloneTypedArray(array, array.$viewLength);
    buffer_reverse(result);
    return result;
  },

  sort(comparator: unknown): JsObject {
    requireComparator(comparator);
    return sortTypedArray(validateTypedArray(this, "%TypedArray%.prototype.sort"), comparator);
  },

  toSorted(comparator: unknown): JsObject {
    requireComparator(comparator);
    const array = validateTypedArray(this, "%TypedArray%.prototype.toSorted");
    return sortTypedArray(cloneTypedArray(array, array.$viewLength), comparator);
  },

  with(index: unknown, value: unknown): JsObject {
    const array = validateTypedArray(this, "%TypedArray%.prototype.with");
    const length = array.$viewLength;
    const at = indexFromEitherEnd(index, length);
    const element = toElementOf(array, value);
    if (at < 0 || at >= array.$viewLength) throwRangeError("Invalid typed array index");
    const result = cloneTypedArray(array, length);
    for (let lost = array.$viewLength; lost < length; lost++) result[lost] = undefined;
    result[at] = element;
    return result;
  },

  // Searching.

  at(index: unknown): unknown {
    const array = validateTypedArray(this, "%TypedArray%.prototype.at");
    return elementFromEitherEnd(array, array.$viewLength, index);
  },

  indexOf(wanted: unknown, fromIndex?: unknown): i32 {
    const array = validateTypedArray(this, "%TypedArray%.prototype.indexOf");
    const length = array.$viewLength;
    return length === 0 ? -1 : buffer_index_of(array, wanted, relativeIndex(fromIndex, length, 0), length, false);
  },

  lastIndexOf(wanted: unknown, fromIndex?: unknown): int {
    const array = validateTypedArray(this, "%TypedArray%.prototype.lastIndexOf");
    return lastIndexOfElement(array, array.$viewLength, wanted, $argumentCount() > 1 ? fromIndex : -1);
  },

  includes(wanted: unknown, fromIndex?: unknown): boolean {
    const array = validateTypedArray(this, "%TypedArray%.prototype.includes");
    const length = array.$viewLength;
    if (length === 0) return false;
    const start = relativeIndex(fromIndex, length, 0);
    // Elements that have been lost read as `undefined`.
    if (wanted === undefined) return start < length && array.$viewLength < length;
    return buffer_index_of(array, wanted, start, length, true) >= 0;
  },

  // Text.

  join(separator: unknown): string {
    const array = validateTypedArray(this, "%TypedArray%.prototype.join");
    return joinElements(array, array.$viewLength, separator === undefined ? "," : toString(separator), undefined);
  },

  toLocaleString(locales?: unknown, options?: unknown): string {
    const array = validateTypedArray(this, "%TypedArray%.prototype.toLocaleString");
    return joinLocalized(array, array.$viewLength, locales, options);
  },

  toString: arrayToString,

  // Callbacks.

  forEach(callback: unknown, thisArg?: unknown): void {
    const array = validateTypedArray(this, "%TypedArray%.prototype.forEach");
    forEachElement(array, array.$viewLength, callback, thisArg);
  },

  map(callback: unknown, thisArg?: unknown): JsObject {
    const array = validateTypedArray(this, "%TypedArray%.prototype.map");
    const length: i32 = lengthToVisit(array, array.$viewLength, callback);
    const result = typedArraySpeciesCreate(array, length);
    for (let index: i32 = 0; index < length; index++)
      result[index] = $call(callback, thisArg, array[index], index, array);
    return result;
  },

  filter(callback: unknown, thisArg?: unknown): JsObject {
    const array = validateTypedArray(this, "%TypedArray%.prototype.filter");
    const length = lengthToVisit(array, array.$viewLength, callback);
    const kept: unknown[] = [];
    for (let index: i32 = 0; index < length; index++) {
      const value = array[index];
      if ($call(callback, thisArg, value, index, array)) $push(kept, value);
    }
    const result = typedArraySpeciesCreate(array, kept.length);
    copyFromArrayLike(result, 0, kept as unknown[] & JsObject, kept.length);
    return result;
  },

  some(callback: unknown, thisArg?: unknown): boolean {
    const array = validateTypedArray(this, "%TypedArray%.prototype.some");
    return anyElementIs(true, array, array.$viewLength, callback, thisArg);
  },

  every(callback: unknown, thisArg?: unknown): boolean {
    const array = validateTypedArray(this, "%TypedArray%.prototype.every");
    return !anyElementIs(false, array, array.$viewLength, callback, thisArg);
  },

  find(predicate: unknown, thisArg?: unknown): unknown {
    const array = validateTypedArray(this, "%TypedArray%.prototype.find");
    return findElement(array, array.$viewLength, predicate, thisArg, FORWARDS, "value");
  },

  findIndex(predicate: unknown, thisArg?: unknown): i32 {
    const array = validateTypedArray(this, "%TypedArray%.prototype.findIndex");
    return findElement(array, array.$viewLength, predicate, thisArg, FORWARDS, "index") as i32;
  },

  findLast(predicate: unknown, thisArg?: unknown): unknown {
    const array = validateTypedArray(this, "%TypedArray%.prototype.findLast");
    return findElement(array, array.$viewLength, predicate, thisArg, BACKWARDS, "value");
  },

  findLastIndex(predicate: unknown, thisArg?: unknown): i32 {
    const array = validateTypedArray(this, "%TypedArray%.prototype.findLastIndex");
    return findElement(array, array.$viewLength, predicate, thisArg, BACKWARDS, "index") as i32;
  },

  reduce(callback: unknown, initial?: unknown): unknown {
    const array = validateTypedArray(this, "%TypedArray%.prototype.reduce");
    return reduceElements(array, array.$viewLength, callback, $argumentCount() > 1 ? initial : $hole, FORWARDS);
  },

  reduceRight(callback: unknown, initial?: unknown): unknown {
    const array = validateTypedArray(this, "%TypedArray%.prototype.reduceRight");
    return reduceElements(array, array.$viewLength, callback, $argumentCount() > 1 ? initial : $hole, BACKWARDS);
  },
});

function sortTypedArray(array: JsTypedArray, comparator: unknown): JsTypedArray {
  if (comparator === undefined) {
    buffer_sort(array);
  } else {
    const sorted = sortIndexedProperties(array, array.$viewLength, comparator, false);
    copyFromArrayLike(array, 0, sorted as unknown[] & JsObject, sorted.length);
  }
  return array;
}
