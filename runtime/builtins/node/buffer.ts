// `Buffer`, the ways of making one, and `node:buffer`.
//
// There is no pool: each buffer that is made has an `ArrayBuffer` of its own, which starts as zeros.

const BYTE_ARRAY_TYPES = "an instance of Buffer or Uint8Array";

const BufferPrototype = $object(Uint8ArrayPrototype);

const BufferConstructor = $constructor(
  "Buffer",
  3,
  BufferPrototype,
  function (source: unknown, encodingOrOffset: unknown, length: unknown): JsObject {
    if (typeof source !== "number") return bufferFrom(source, encodingOrOffset, length);
    if (typeof encodingOrOffset === "string") requireStringArg(source, "string");
    return newBufferOfSize(source);
  },
  Uint8ArrayConstructor,
);
$define(globalObject, { Buffer: BufferConstructor });

// Packages copy these with `for…in`.
$define(BufferConstructor, {
  poolSize: $enumerable(65536),

  from: $enumerable(function (source: unknown, encodingOrOffset: unknown, length: unknown): JsObject {
    return bufferFrom(source, encodingOrOffset, length);
  }),

  copyBytesFrom: $enumerable(function (view: unknown, offset: unknown, length: unknown): JsObject {
    if (!isTypedArray(view)) throwInvalidArgType("view", "an instance of TypedArray", view);
    if (view.$viewLength === 0) return newBuffer(0);
    const start = offset === undefined ? 0 : requireIntegerArg(offset, "offset", 0, MAX_SAFE_INTEGER);
    if (start >= view.$viewLength) return newBuffer(0);
    const most = length === undefined ? Infinity : requireIntegerArg(length, "length", 0, MAX_SAFE_INTEGER);
    const shift = elementShift(view);
    const count = $math("min", most, view.$viewLength - start);
    return copyOfBytes(BufferPrototype, view, start << shift, count << shift);
  }),

  of: $enumerable(function (...items: unknown[]): JsObject {
    return bufferFromArrayLike(items as unknown[] & JsObject, items.length);
  }),

  alloc: $enumerable(function (size: unknown, fill: unknown, encoding: unknown): JsObject {
    const buffer = newBufferOfSize(size);
    if (fill !== undefined && fill !== 0 && (size as number) > 0) fillBuffer(buffer, fill, 0, undefined, encoding);
    return buffer;
  }),

  allocUnsafe: $enumerable(function (size: unknown): JsObject {
    return newBufferOfSize(size);
  }),

  allocUnsafeSlow: $enumerable(function (size: unknown): JsObject {
    return newBufferOfSize(size);
  }),

  isBuffer: $enumerable(function (value: unknown): boolean {
    return isBuffer(value);
  }),

  compare: $enumerable(function (left: unknown, right: unknown): i32 {
    return compareBytes(requireBytesArg(left, "buf1"), requireBytesArg(right, "buf2"));
  }),

  isEncoding: $enumerable(function (name: unknown): boolean {
    return typeof name === "string" && encodingOf(name) >= 0;
  }),

  concat: $enumerable(function (list: unknown, length: unknown): JsObject {
    if (!isArray(list)) throwInvalidArgType("list", "an instance of Array", list);
    return concatenateBuffers(list as JsObject, length);
  }),

  byteLength: $enumerable(function (source: unknown, name: unknown): i32 {
    if (typeof source === "string") {
      const encoding = name ? encodingOf(name) : ENCODING_UTF8;
      return encodedLength(source, encoding < 0 ? ENCODING_UTF8 : encoding);
    }
    if (source instanceof JsArrayBuffer) return source.$byteLength;
    if (isBufferView(source)) return viewByteLength(source);
    throwInvalidArgType("string", "of type string or an instance of Buffer or ArrayBuffer", source);
  }),
});

function newBuffer(length: number): JsUint8Array {
  return newBytes(BufferPrototype, length);
}

function isBuffer(value: unknown): boolean {
  return $isObject(value) && inheritsFrom(value, BufferPrototype);
}

/** @inline */
function requireBytesArg(value: unknown, name: string): JsUint8Array {
  if (!(value instanceof JsUint8Array)) throwInvalidArgType(name, BYTE_ARRAY_TYPES, value);
  return value;
}

function compareBytes(left: BufferView, right: BufferView): i32 {
  const leftLength = viewByteLength(left);
  const rightLength = viewByteLength(right);
  return bytes_compare(left.$viewData, leftLength, right.$viewData, rightLength);
}

function newBufferOfSize(size: unknown): JsUint8Array {
  const length = requireNumberArg(size, "size");
  if (!(length >= 0 && length <= MAX_SAFE_INTEGER)) throwOutOfRange("size", ">= 0 && <= 9007199254740991", length);
  return newBuffer(length);
}

function bufferFrom(source: unknown, encodingOrOffset: unknown, length: unknown): JsObject {
  if (typeof source === "string") {
    const isNamed = typeof encodingOrOffset === "string" && encodingOrOffset !== "";
    return bufferFromText(source, isNamed ? requireEncoding(encodingOrOffset) : ENCODING_UTF8);
  }
  if (source instanceof JsArrayBuffer) return bufferOver(source, encodingOrOffset, length);
  if ($isObject(source) && !$isCallable(source)) {
    const valueOf = source.valueOf;
    const value = valueOf ? $call(valueOf, source) : undefined;
    if (value !== source && (typeof value === "string" || ($isObject(value) && !$isCallable(value)))) {
      return bufferFrom(value, encodingOrOffset, length);
    }
    const count = source.length;
    if (count !== undefined || source.buffer instanceof JsArrayBuffer) return bufferFromArrayLike(source, count);
    const data = source.type === "Buffer" ? source.data : undefined;
    if (isArray(data)) return bufferFromArrayLike(data as JsObject, (data as JsObject).length);
    const convert = source[symbolToPrimitive];
    const primitive = $isCallable(convert) ? $call(convert, source, "string") : undefined;
    if (typeof primitive === "string") return bufferFrom(primitive, encodingOrOffset, undefined);
  }
  const expected = "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
  throwInvalidArgType("first argument", expected, source);
}

function bufferFromArrayLike(source: JsObject, length: unknown): JsObject {
  const buffer = newBuffer(typeof length === "number" && length > 0 ? length : 0);
  if (!isTypedArray(source) || source.$viewLength !== buffer.$viewLength) {
    copyFromArrayLike(buffer, 0, source, buffer.$viewLength);
  } else {
    requireSameContentType(buffer, source);
    buffer_copy_elements(buffer, 0, source, 0, buffer.$viewLength);
  }
  return buffer;
}

function bufferOver(buffer: JsArrayBuffer, start: unknown, length: unknown): JsObject {
  const offset = toNumber(start) || 0;
  if (offset > buffer.$byteLength) throwBufferOutOfBounds("offset");
  const count = length === undefined ? undefined : $math("max", toNumber(length) || 0, 0);
  if (count !== undefined && count > buffer.$byteLength - offset) throwBufferOutOfBounds("length");
  if (offset <= -1) throwRangeError(`Start offset ${offset} is outside the bounds of the buffer`);
  const bytes = new JsUint8Array(BufferPrototype, 0, 0, undefined, 0, 0, Uint8ArrayConstructor);
  initializeTypedArrayFromBuffer(bytes, buffer, offset, count);
  return bytes;
}

function throwBufferOutOfBounds(name?: string): never {
  const message =
    name === undefined ? "Attempt to access memory outside buffer bounds" : `"${name}" is outside of buffer bounds`;
  throw makeCodedRangeError("ERR_BUFFER_OUT_OF_BOUNDS", message);
}

function concatenateBuffers(list: JsObject, wanted: unknown): JsObject {
  const count = lengthOfArrayLike(list);
  if (count === 0) return newBuffer(0);
  const length = wanted === undefined ? undefined : requireIntegerArg(wanted, "length", 0, MAX_SAFE_INTEGER);
  const parts: JsUint8Array[] = [];
  let total: number = 0;
  for (let i = 0; i < count; i++) {
    const part = list[i];
    if (!(part instanceof JsUint8Array)) throwInvalidArgType(`list[${i}]`, BYTE_ARRAY_TYPES, part);
    $push(parts, part);
    total += part.$viewLength;
  }
  const buffer = newBuffer(length ?? total);
  let filled: i32 = 0;
  for (let i: u32 = 0; i < parts.length; i++) {
    const part = $dense(parts, i) as JsUint8Array;
    const size: i32 = $math("min", part.$viewLength, buffer.$viewLength - filled) | 0;
    buffer_copy((buffer.$viewData + filled) | 0, part.$viewData, size);
    filled = (filled + size) | 0;
  }
  return buffer;
}

function requireByteSourceArg(input: unknown): BufferView {
  if (input instanceof JsArrayBuffer || isTypedArray(input)) return viewOf(input);
  throwInvalidArgType("input", "an instance of ArrayBuffer, Buffer, or TypedArray", input);
}

/** A question mark stands for each character from `limit` up. */
function replaceUnencodable(text: string, limit: i32): string {
  const points: i32[] = [];
  for (let i: i32 = 0; i < text.length; i = (i + 1) | 0) {
    const point = textCodePointAt(text, i);
    if (point > 0xffff) i = (i + 1) | 0;
    $push(points, point < limit ? point : 0x3f);
  }
  return checkedText(text_from_code_points(points));
}

let inspectedBufferBytes: number = 50;

const bufferModule = {
  Buffer: BufferConstructor,

  transcode(source: unknown, fromName: unknown, toName: unknown): JsObject {
    const bytes = requireBytesArg(source, "source");
    if (bytes.$viewLength === 0) return newBuffer(0);
    const from = encodingOf(fromName || undefined);
    const to = encodingOf(toName || undefined);
    if (from < ENCODING_UTF8 || to < ENCODING_UTF8) {
      const error = makeError("Unable to transcode Buffer [U_ILLEGAL_ARGUMENT_ERROR]");
      createDataProperty(withCode(error, "U_ILLEGAL_ARGUMENT_ERROR"), "errno", 1);
      throw error;
    }
    const text = bytesToText(bytes, 0, bytes.$viewLength, from === ENCODING_ASCII ? ENCODING_LATIN1 : from);
    const limit = to === ENCODING_ASCII ? 0x80 : to === ENCODING_LATIN1 ? 0x100 : 0;
    return bufferFromText(limit === 0 ? text : replaceUnencodable(text, limit), to);
  },

  isUtf8(input: unknown): boolean {
    const source = requireByteSourceArg(input);
    const length = viewByteLength(source);
    return bytes_are_utf8(source.$viewData, length);
  },

  isAscii(input: unknown): boolean {
    const source = requireByteSourceArg(input);
    const length = viewByteLength(source);
    return bytes_are_ascii(source.$viewData, length);
  },

  kMaxLength: MAX_BUFFER_BYTES,
  kStringMaxLength: MAX_STRING_LENGTH,
  btoa: btoaFunction,
  atob: atobFunction,
  constants: { MAX_LENGTH: MAX_BUFFER_BYTES, MAX_STRING_LENGTH: MAX_STRING_LENGTH },

  get INSPECT_MAX_BYTES(): number {
    return inspectedBufferBytes;
  },
  set INSPECT_MAX_BYTES(value: unknown) {
    const count = requireNumberArg(value, "INSPECT_MAX_BYTES");
    if (!(count >= 0)) throwOutOfRange("INSPECT_MAX_BYTES", ">= 0", count);
    inspectedBufferBytes = count;
  },
};
