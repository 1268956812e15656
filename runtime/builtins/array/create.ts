// The `Array` constructor and its statics, and the operations that all array methods share.

const MAX_ARRAY_LENGTH = 4294967295;
/** As in `aotc_layout::object::array`. Only a sparse array can be longer. */
const MAX_DENSE_LENGTH = 134217728;

const ArrayPrototype = $object(ObjectPrototype, "Array", 0);

/** @inline */
const ArrayConstructor = $constructor("Array", 1, ArrayPrototype, function (...items: unknown[]): JsObject {
  const target: unknown = new.target;
  const isPlain = target === undefined || target === ArrayConstructor;
  const prototype = isPlain ? ArrayPrototype : getPrototypeFromConstructor(target, ArrayPrototype);
  const first = items.length === 1 ? items[0] : undefined;
  if (typeof first === "number" && first >>> 0 !== first) throwInvalidArrayLength();
  const array = typeof first === "number" ? array_with_holes(first >>> 0) : (items as unknown[] & JsObject);
  if (!isPlain) setPrototypeOf(array, prototype);
  return array;
});
$define(globalObject, { Array: ArrayConstructor });

$define(ArrayConstructor, {
  /** @inline */
  isArray(value: unknown): boolean {
    return isArray(value);
  },

  from(items: unknown, mapper?: unknown, thisArg?: unknown): unknown {
    if (mapper !== undefined) requireCallable(mapper);
    else if (this === ArrayConstructor && $isPlainArray(items) && $isIntact("ArrayIteration")) {
      return iterableToList(items);
    }
    if (items === undefined || items === null) throwNotIterable(items);
    const method = getMethod(items, symbolIterator);
    if (method === undefined) return arrayFromArrayLike(this, toObject(items), mapper, thisArg);
    const result = constructArrayLike(this, undefined);
    const iterator = getIteratorFromMethod(items, method);
    let length: int = 0;
    visitIterator(iterator, iterator.next, (value: unknown): void => {
      appendElement(result, length, mapper === undefined ? value : $call(mapper, thisArg, value, length));
      length++;
    });
    setLength(result, length);
    return result;
  },

  of(...items: unknown[]): unknown {
    if (this === ArrayConstructor) return items;
    const result = constructArrayLike(this, items.length);
    for (let index: u32 = 0; index < items.length; index++) appendElement(result, index, items[index]);
    setLength(result, items.length);
    return result;
  },

  get [symbolSpecies](): unknown {
    return this;
  },
});

function arrayFromArrayLike(constructor: unknown, source: JsObject, mapper: unknown, thisArg: unknown): JsObject {
  const length = lengthOfArrayLike(source);
  const result = constructArrayLike(constructor, length);
  for (let index: int = 0; index < length; index++) {
    const value = source[index];
    appendElement(result, index, mapper === undefined ? value : $call(mapper, thisArg, value, index));
  }
  setLength(result, length);
  return result;
}

/** The object that `Array.from` and its kin fill in order. A plain array starts empty, for `$push`. */
function constructArrayLike(constructor: unknown, length: int | undefined): JsObject {
  if (constructor === ArrayConstructor || !$isConstructor(constructor)) {
    return createList(length === undefined ? 0 : length) as unknown[] & JsObject;
  }
  return length === undefined ? $construct(constructor, constructor) : $construct(constructor, constructor, length);
}

function throwInvalidArrayLength(): never {
  throwRangeError("Invalid array length");
}

/** @inline */
function requireDenseLength(length: number): void {
  if (length > MAX_DENSE_LENGTH) throwInvalidArrayLength();
}

/** ArrayCreate, for a caller that goes on to `$push` every element. */
function createList(length: int): unknown[] {
  requireDenseLength(length);
  return [];
}

function arraySpeciesCreate(original: JsObject, length: int): JsObject {
  let constructor: unknown = undefined;
  if (!($isPlainArray(original) && $isIntact("ArraySpecies")) && isArray(original)) {
    constructor = original.constructor;
    if ($isObject(constructor)) constructor = constructor[symbolSpecies] ?? undefined;
  }
  if (constructor === undefined) {
    if (length > MAX_ARRAY_LENGTH) throwInvalidArrayLength();
    return array_with_holes(length);
  }
  if (!$isConstructor(constructor)) throwTypeError("object.constructor[Symbol.species] is not a constructor");
  return $construct(constructor, constructor, length);
}

/**
 * Whether the kernel may work on its elements directly: no step of a method could then run user code.
 * @inline
 */
function isDenseArray(value: unknown): value is unknown[] {
  return $isPlainArray(value) && $isIntact("ArrayHoles") && inline_array_is_dense(value);
}

/**
 * The same, for a method that read `length` and then converted arguments, which may have changed it.
 * @inline
 */
function isStillDense(value: unknown, length: int): value is unknown[] {
  return isDenseArray(value) && (value as unknown[]).length === length;
}

function setLength(object: JsObject, length: int): void {
  if (!$isPlainArray(object) || object.length !== length) (object as JsObject).length = length;
}

/** CreateDataPropertyOrThrow, which is quick for the next index of a plain array. */
function appendElement(target: JsObject, index: int, value: unknown): void {
  if ($isPlainArray(target) && target.length === index && index < MAX_DENSE_LENGTH) $push(target, value);
  else createDataProperty(target, index, value);
}

/** HasProperty and then Get. It gives the hole for an absent element. */
function presentElement(object: JsObject, index: int): unknown {
  const value = $dense(object, index);
  return !$isHole(value) || !hasProperty(object, index) ? value : object[index];
}

function requireSafeLength(length: number): void {
  if (length > MAX_SAFE_INTEGER) throwTypeError("Invalid array length");
}
