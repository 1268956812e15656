// `%TypedArray%`, and the making of typed arrays of any kind.

declare class JsTypedArray extends BufferView {
  /** The built-in constructor for its kind. Keeping it here links only the kinds that a program makes. */
  $typedConstructor: JsFunction;
}

const TypedArrayPrototype = $object(ObjectPrototype);

const TypedArrayConstructor = $constructor("TypedArray", 0, TypedArrayPrototype, function (): never {
  throwTypeError("Abstract class TypedArray not directly constructable");
});

$define(TypedArrayConstructor, {
  of(...items: unknown[]): JsObject {
    return typedArrayFrom(this, items as unknown[] & JsObject, undefined, undefined);
  },

  from(source: unknown, mapper?: unknown, thisArg?: unknown): JsObject {
    if (!$isConstructor(this)) throwTypeError(`${describe(this)} is not a constructor`);
    if (mapper !== undefined) requireCallable(mapper);
    return typedArrayFrom(this, listOrArrayLike(source), mapper, thisArg);
  },

  get [symbolSpecies](): unknown {
    return this;
  },
});

/** @inline */
function isTypedArray(value: unknown): value is JsTypedArray {
  return $hasKind(value, "Int8Array", "BigUint64Array");
}

/** @inline */
function holdsBigInts(array: JsTypedArray): boolean {
  return $kindOf(array) >= $kind("BigInt64Array");
}

/** @inline */
function elementShift(array: JsTypedArray): i32 {
  return inline_buffer_shift($kindOf(array));
}

function typedArrayName(array: JsTypedArray): string {
  const kind = $kindOf(array);
  if (kind === $kind("Int8Array")) return "Int8Array";
  if (kind === $kind("Uint8Array")) return "Uint8Array";
  if (kind === $kind("Uint8ClampedArray")) return "Uint8ClampedArray";
  if (kind === $kind("Int16Array")) return "Int16Array";
  if (kind === $kind("Uint16Array")) return "Uint16Array";
  if (kind === $kind("Int32Array")) return "Int32Array";
  if (kind === $kind("Uint32Array")) return "Uint32Array";
  if (kind === $kind("Float16Array")) return "Float16Array";
  if (kind === $kind("Float32Array")) return "Float32Array";
  if (kind === $kind("Float64Array")) return "Float64Array";
  return kind === $kind("BigInt64Array") ? "BigInt64Array" : "BigUint64Array";
}

function toElementOf(array: JsTypedArray, value: unknown): number | bigint {
  return holdsBigInts(array) ? toBigInt(value) : toNumber(value);
}

function requireSameContentType(left: JsTypedArray, right: JsTypedArray): void {
  if (holdsBigInts(left) !== holdsBigInts(right))
    throwTypeError("Cannot mix BigInt and other types, use explicit conversions");
}

/** A constructor's first argument as an object or a length. This comes before the prototype is read. */
function typedArraySource(newTarget: unknown, name: string, source: unknown): JsObject | int {
  if (newTarget === undefined) throwTypeError(`Constructor ${name} requires 'new'`);
  if ($isObject(source)) return source;
  const length = toIntegerOrInfinity(source);
  if (length < 0 || length > MAX_SAFE_INTEGER) throwInvalidTypedLength(source);
  return length;
}

function throwInvalidTypedLength(length: unknown): never {
  throwRangeError(`Invalid typed array length: ${describe(length)}`);
}

function initializeTypedArray(array: JsTypedArray, source: JsObject | int, offset: unknown, length: unknown): void {
  if (typeof source === "number") {
    allocateTypedArrayBuffer(array, source);
  } else if (source instanceof JsArrayBuffer) {
    initializeTypedArrayFromBuffer(array, source, offset, length);
  } else if (isTypedArray(source)) {
    const count = validViewLength(source, "Construct");
    allocateTypedArrayBuffer(array, count);
    requireSameContentType(array, source);
    buffer_copy_elements(array, 0, source, 0, count);
  } else {
    const values = listOrArrayLike(source);
    const count = lengthOfArrayLike(values);
    allocateTypedArrayBuffer(array, count);
    copyFromArrayLike(array, 0, values, count);
  }
}

function allocateTypedArrayBuffer(array: JsTypedArray, length: int): void {
  const buffer = allocateArrayBuffer(ArrayBufferPrototype, length * (1 << elementShift(array)), NOT_RESIZABLE);
  buffer_attach(array, buffer, 0, length | 0);
}

function initializeTypedArrayFromBuffer(
  array: JsTypedArray,
  buffer: JsArrayBuffer,
  start: unknown,
  length: unknown,
): void {
  const shift = elementShift(array);
  const size: i32 = 1 << shift;
  const offset = toIndex(start, "Start offset is outside the bounds of the buffer");
  if ((offset & (size - 1)) !== 0) throwMisaligned("start offset", array);
  const count = length === undefined ? 0 : toIndex(length, "Invalid typed array length");
  requireAttached(buffer, "Construct");
  const available = buffer.$byteLength - offset;
  if (length !== undefined) {
    if (count * size > available) throwInvalidTypedLength(count);
    return buffer_attach(array, buffer, offset | 0, count | 0);
  }
  const isFixed = buffer.$maxByteLength === NOT_RESIZABLE;
  if (isFixed && (buffer.$byteLength & (size - 1)) !== 0) throwMisaligned("byte length", array);
  if (available < 0) throwRangeError(`Start offset ${offset} is outside the bounds of the buffer`);
  buffer_attach(array, buffer, offset | 0, isFixed ? available >> shift : TRACKS_LENGTH);
}

function throwMisaligned(what: string, array: JsTypedArray): never {
  throwRangeError(`${what} of ${typedArrayName(array)} should be a multiple of ${1 << elementShift(array)}`);
}

/** The values of an iterable, or else the source as an object. */
function listOrArrayLike(source: unknown): JsObject {
  if ($isPlainArray(source) && $isIntact("ArrayIteration")) return iterableToList(source) as unknown[] & JsObject;
  const method = getMethod(source, symbolIterator);
  if (method === undefined) return toObject(source);
  return iteratorToList(getIteratorFromMethod(source, method)) as unknown[] & JsObject;
}

function copyFromArrayLike(target: JsTypedArray, at: i32, source: JsObject, count: i32): void {
  for (let index = buffer_copy_numbers(target, at, source, count); index < count; index++)
    target[at + index] = source[index];
}

function typedArrayFrom(constructor: unknown, values: JsObject, mapper: unknown, thisArg: unknown): JsTypedArray {
  const length = lengthOfArrayLike(values);
  const result = constructTypedArray(constructor, length);
  if (mapper === undefined) copyFromArrayLike(result, 0, values, length);
  else for (let index: i32 = 0; index < length; index++) result[index] = $call(mapper, thisArg, values[index], index);
  return result;
}

/** TypedArrayCreateFromCtor, with a length. */
function constructTypedArray(constructor: unknown, length: int): JsTypedArray {
  const result = validateTypedArray($construct(constructor, constructor, length), "Construct");
  if (result.$viewLength < length)
    throwTypeError("Derived TypedArray constructor created an array which was too small");
  return result;
}

function typedArraySpecies(exemplar: JsTypedArray): unknown {
  return speciesConstructor(exemplar, exemplar.$typedConstructor);
}

function typedArraySpeciesCreate(exemplar: JsTypedArray, length: i32): JsTypedArray {
  const result = constructTypedArray(typedArraySpecies(exemplar), length);
  requireSameContentType(exemplar, result);
  return result;
}

/** A new array of the same kind and length, holding as many of the elements as are still there. */
function cloneTypedArray(source: JsTypedArray, length: i32): JsTypedArray {
  const result = constructTypedArray(source.$typedConstructor, length);
  buffer_copy_elements(result, 0, source, 0, $math("min", length, source.$viewLength));
  return result;
}

/** @inline */
function thisTypedArray(receiver: unknown): JsTypedArray {
  if (!isTypedArray(receiver)) throwTypeError("this is not a typed array.");
  return receiver;
}

function validateTypedArray(receiver: unknown, operation: string): JsTypedArray {
  const array = thisTypedArray(receiver);
  validViewLength(array, operation);
  return array;
}
