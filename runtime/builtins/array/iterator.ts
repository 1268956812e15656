// The iterator that arrays, array-likes and typed arrays share.

const ITERATE_KEYS = 0;
const ITERATE_VALUES = 1;
const ITERATE_ENTRIES = 2;

/** @kind ArrayIterator */
declare class JsArrayIterator extends NativeIterator {
  /** It is `undefined` once the end has been reached. */
  $iteratedArray: JsObject | undefined;
  $arrayPosition: int;
  $arrayIterationKind: i32;
  constructor(prototype: JsObject, next: JsFunction, step: JsFunction, array: JsObject, position: int, kind: i32);
}

function createArrayIterator(array: JsObject, kind: i32): JsArrayIterator {
  return new JsArrayIterator(ArrayIteratorPrototype, arrayIteratorNext, arrayIteratorStep, array, 0, kind);
}

/** The iterator that a loop over a plain array did without, after so many steps. */
function arrayIteratorAt(array: JsObject, position: int): JsObject {
  const iterator = createArrayIterator(array, ITERATE_VALUES);
  iterator.$arrayPosition = position;
  return iterator;
}

const arrayIteratorStep = $function("", function (this: unknown): unknown {
  const iterator = this as JsArrayIterator;
  const array = iterator.$iteratedArray;
  if (array === undefined) return $hole;
  const index = iterator.$arrayPosition;
  const length = isTypedArray(array)
    ? validViewLength(array, "Array Iterator.prototype.next")
    : lengthOfArrayLike(array);
  if (index >= length) {
    iterator.$iteratedArray = undefined;
    return $hole;
  }
  iterator.$arrayPosition = $compact(index + 1);
  const kind = iterator.$arrayIterationKind;
  if (kind === ITERATE_KEYS) return index;
  const value = array[index];
  return kind === ITERATE_VALUES ? value : [index, value];
});

const arrayIteratorNext = $function("next", function (this: unknown): JsObject {
  if (!(this instanceof JsArrayIterator)) throwIncompatibleReceiver("Array Iterator.prototype.next", this);
  return iterResultOf($call(arrayIteratorStep, this));
});

const ArrayIteratorPrototype = $object(IteratorPrototype);
$define(ArrayIteratorPrototype, {
  next: arrayIteratorNext,
  [symbolToStringTag]: $readonly("Array Iterator"),
});

const arrayValues = $function("values", function (this: unknown): JsObject {
  return createArrayIterator(toObject(this), ITERATE_VALUES);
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
  keys(): JsObject {
    return createArrayIterator(toObject(this), ITERATE_KEYS);
  },
  entries(): JsObject {
    return createArrayIterator(toObject(this), ITERATE_ENTRIES);
  },
  values: arrayValues,
  [symbolIterator]: arrayValues,
  [symbolUnscopables]: $readonly(arrayUnscopables),
});
