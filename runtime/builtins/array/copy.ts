// The array methods that make a new array from parts of others.

$define(ArrayPrototype, {
  slice(start: unknown, end: unknown): unknown {
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    const from = relativeIndex(start, length, 0);
    const to = relativeIndex(end, length, length);
    return sliceElements(object, length, from, to < from ? from : to);
  },

  /** @length 1 */
  concat(...items: unknown[]): unknown {
    const object = toObject(this);
    const isFresh = $isPlainArray(object) && $isIntact("ArraySpecies");
    const result = isFresh ? ([] as unknown as JsObject) : arraySpeciesCreate(object, 0);
    let length = concatItem(result, 0, object, isFresh);
    for (let index: u32 = 0; index < items.length; index++) length = concatItem(result, length, items[index], isFresh);
    setLength(result, length);
    return result;
  },

  toReversed(): unknown {
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    const result = createList(length);
    for (let index: int = length - 1; index >= 0; index--) $push(result, object[index]);
    return result;
  },

  toSpliced(start: unknown, skipCount: unknown, ...items: unknown[]): unknown {
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    const from = relativeIndex(start, length, 0);
    const to = spliceEnd($argumentCount(), skipCount, from, length);
    requireSafeLength(length - (to - from) + items.length);
    return copyReplacing(object, length, from, to, items);
  },

  with(index: unknown, value: unknown): unknown {
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    const at = indexFromEitherEnd(index, length);
    if (at < 0 || at >= length) throwRangeError(`Invalid index : ${describe(index)}`);
    return copyReplacing(object, length, at, at + 1, [value]);
  },
});

/** A range as a new array of the receiver's species, with its holes. */
function sliceElements(object: JsObject, length: int, start: int, end: int): JsObject {
  if (isStillDense(object, length) && $isIntact("ArraySpecies")) return array_slice(object, start, end);
  const result = arraySpeciesCreate(object, end - start);
  copyPresentElements(result, 0, object, start, end);
  setLength(result, end - start);
  return result;
}

function copyPresentElements(target: JsObject, at: int, source: JsObject, start: int, end: int): void {
  for (let index: int = start; index < end; index++) {
    const value = presentElement(source, index);
    if (!$isHole(value)) appendElement(target, at + (index - start), value);
  }
}

function isConcatSpreadable(object: JsObject): boolean {
  const flag = object[symbolIsConcatSpreadable];
  return flag === undefined ? isArray(object) : !!flag;
}

/** Adds one operand of `concat`, and gives the new length. A fresh target is one that no program has seen. */
function concatItem(target: JsObject, at: int, item: unknown, isFresh: boolean): int {
  if (!$isObject(item) || !isConcatSpreadable(item)) {
    requireSafeLength(at + 1);
    appendElement(target, at, item);
    return at + 1;
  }
  const length = lengthOfArrayLike(item);
  requireSafeLength(at + length);
  if (isFresh && isStillDense(target, at) && isDenseArray(item)) {
    requireDenseLength(at + length);
    array_extend(target, item, 0, length, true);
  } else {
    // The length would be refused in the end, after billions of steps.
    if (isFresh && $isPlainArray(item) && at + length > MAX_ARRAY_LENGTH) throwInvalidArrayLength();
    copyPresentElements(target, at, item, 0, length);
  }
  return at + length;
}

/** Appends a range to a list, reading holes as Get does. */
function appendValues(list: unknown[], object: JsObject, length: int, start: int, end: int): void {
  if (isStillDense(object, length)) array_extend(list, object, start, end, false);
  else for (let index: int = start; index < end; index++) $push(list, object[index]);
}

function copyReplacing(object: JsObject, length: int, start: int, end: int, items: unknown[]): unknown[] {
  const result = createList(length - (end - start) + items.length);
  appendValues(result, object, length, 0, start);
  array_extend(result, items, 0, items.length, false);
  appendValues(result, object, length, end, length);
  return result;
}
