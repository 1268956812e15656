// The iterator that arrays, array-likes and typed arrays share.

/** @kind ArrayIterator */
declare class JsArrayIterator extends NativeIterator {
  /** It is `undefined` once the end has been reached. */
  $iteratedArray: JsObject | undefined;
  $arrayPosition: int;
  constructor(prototype: JsObject, next: JsFunction, step: JsFunction, array: JsObject, position: int);
}

/** @inline */
function createArrayIterator(array: JsObject, step: JsFunction): JsArrayIterator {
  return new JsArrayIterator(ArrayIteratorPrototype, arrayIteratorNext, step, array, 0);
}

/** The iterator that a loop over a plain array did without, after so many steps. */
function arrayIteratorAt(array: JsObject, position: int): JsObject {
  const iterator = createArrayIterator(array, arrayValueStep);
  iterator.$arrayPosition = position;
  return iterator;
}

/**
 * Gives the index that it has passed, or -1 at the end.
 * @inline
 */
function advanceArrayIterator(iterator: JsArrayIterator): int {
  const array = iterator.$iteratedArray;
  if (array === undefined) return -1;
  const index = iterator.$arrayPosition;
  if (index < (isTypedArray(array) ? array.$viewLength : lengthOfArrayLike(array))) {
    iterator.$arrayPosition = (index + 1) as int;
    return index;
  }
  if (isTypedArray(array) && array.$viewLength === 0) validViewLength(array, "Array Iterator.prototype.next");
  iterator.$iteratedArray = undefined;
  return -1;
}

/** @inline */
const arrayKeyStep = $function("", function (this: unknown): unknown {
  const index = advanceArrayIterator(this as JsArrayIterator);
  return index < 0 ? $hole : index;
});

/** @inline */
const arrayValueStep = $function("", function (this: unknown): unknown {
  const array = (this as JsArrayIterator).$iteratedArray;
  const index = advanceArrayIterator(this as JsArrayIterator);
  return index < 0 ? $hole : (array as JsObject)[index];
});

/** @inline */
const arrayEntryStep = $function("", function (this: unknown): unknown {
  const array = (this as JsArrayIterator).$iteratedArray;
  const index = advanceArrayIterator(this as JsArrayIterator);
  return index < 0 ? $hole : [index, (array as JsObject)[index]];
});

/** @inline */
const arrayIteratorNext = $function("next", function (this: unknown): JsObject {
  if (!(this instanceof JsArrayIterator)) throwIncompatibleReceiver("Array Iterator.prototype.next", this);
  return iterResultOf($call(this.$nativeStep, this));
});

const ArrayIteratorPrototype = $object(IteratorPrototype);
$define(ArrayIteratorPrototype, {
  next: arrayIteratorNext,
  [symbolToStringTag]: $readonly("Array Iterator"),
});

/** @inline */
const arrayValues = $function("values", function (this: unknown): JsObject {
  return createArrayIterator(toObject(this), arrayValueStep);
});

const arrayUnscopables = {
  __proto__: null,
  at: true,
  copyWithin: true,
  entries: true,
  fill: true,
  find: true,
  findIndex: true,
  findLast: true,
  findLastIndex: true,
  flat: true,
  flatMap: true,
  includes: true,
  keys: true,
  toReversed: true,
  toSorted: true,
  toSpliced: true,
  values: true,
};

$define(ArrayPrototype, {
  /** @inline */
  keys(): JsObject {
    return createArrayIterator(toObject(this), arrayKeyStep);
  },
  /** @inline */
  entries(): JsObject {
    return createArrayIterator(toObject(this), arrayEntryStep);
  },
  values: arrayValues,
  [symbolIterator]: arrayValues,
  [symbolUnscopables]: $readonly(arrayUnscopables),
});
