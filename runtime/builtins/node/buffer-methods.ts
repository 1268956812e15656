// `Buffer.prototype`, apart from reading and writing numbers.
//
// Converting an argument may shrink the buffer, so a method reads the length after its last conversion.

const bufferToString = $function("toString", function (this: unknown, name: unknown, start: unknown, end: unknown) {
  const bytes = thisBuffer(this);
  const from = start === undefined ? 0 : $math("max", toIntegerOrInfinity(start), 0);
  const to = end === undefined ? bytes.$viewLength : toIntegerOrInfinity(end);
  if (from >= to || from >= bytes.$viewLength) return "";
  const encoding = requireEncoding(name);
  const length = bytes.$viewLength;
  return bytesToText(bytes, $math("min", from, length) | 0, $math("min", to, length) | 0, encoding);
});

const inspectBuffer = $function(
  "inspect",
  function (this: unknown, _depth: unknown, options: unknown, show: unknown): string {
    const bytes = thisBuffer(this);
    const shown: i32 = $math("min", bytes.$viewLength, inspectedBufferBytes) | 0;
    let text = spacedHex(bytes.$viewBuffer, bytes.$viewOffset, shown);
    const omitted = bytes.$viewLength - inspectedBufferBytes;
    if (omitted > 0) text += ` ... ${counted(omitted, "more byte")}`;
    const extras = $isObject(options) && $isCallable(show) ? inspectBufferExtras(bytes, options, show) : "";
    const constructor = bytes.constructor;
    const name = $isCallable(constructor) && hasOwnProperty(constructor, "name") ? constructor.name : "Buffer";
    return `<${toString(name)} ${text}${text !== "" && extras !== "" ? ", " : ""}${extras}>`;
  },
  2,
);

$define(BufferPrototype, {
  get parent(): unknown {
    return this instanceof JsUint8Array ? this.$viewBuffer : undefined;
  },
  get offset(): unknown {
    return this instanceof JsUint8Array ? this.$viewOffset : undefined;
  },

  toString: bufferToString,
  toLocaleString: bufferToString,
  inspect: inspectBuffer,
  [symbolInspectCustom]: inspectBuffer,

  toJSON(): JsObject {
    const bytes = thisBuffer(this);
    const data: i32[] = [];
    for (let i: i32 = 0; i < bytes.$viewLength; i = (i + 1) | 0) $push(data, $load("Uint8", bytes.$viewData, i));
    return { type: "Buffer", data };
  },

  subarray(start: unknown, end: unknown): JsObject {
    return bufferPart(thisBuffer(this), start, end);
  },
  slice(start: unknown, end: unknown): JsObject {
    return bufferPart(thisBuffer(this), start, end);
  },

  copy(target: unknown, targetStart: unknown, sourceStart: unknown, sourceEnd: unknown): i32 {
    if (!isBufferView(this)) throwInvalidArgType("source", BYTE_ARRAY_TYPES, this);
    if (!isBufferView(target)) throwInvalidArgType("target", BYTE_ARRAY_TYPES, target);
    const at = copyOffset(targetStart);
    if (at < 0) throwOutOfRange("targetStart", ">= 0", at);
    const from = copyOffset(sourceStart);
    if (from < 0 || from > viewByteLength(this)) {
      throwOutOfRange("sourceStart", `>= 0 && <= ${viewByteLength(this)}`, from);
    }
    const to = sourceEnd === undefined ? MAX_BUFFER_BYTES : copyOffset(sourceEnd);
    if (to < 0) throwOutOfRange("sourceEnd", ">= 0", to);
    const count = $math("min", $math("min", to, viewByteLength(this)) - from, viewByteLength(target) - at);
    if (count <= 0) return 0;
    buffer_copy((target.$viewData + at) | 0, (this.$viewData + from) | 0, count | 0);
    return count | 0;
  },

  equals(other: unknown): boolean {
    const right = requireBytesArg(other, "otherBuffer");
    const left = thisBuffer(this);
    return left.$viewLength === right.$viewLength && compareBytes(left, right) === 0;
  },

  compare(other: unknown, targetStart: unknown, targetEnd: unknown, sourceStart: unknown, sourceEnd: unknown): i32 {
    const target = requireBytesArg(other, "target");
    const source = thisBuffer(this);
    const targetFrom = optionalOffset(targetStart, "targetStart", MAX_SAFE_INTEGER, 0);
    const targetTo = optionalOffset(targetEnd, "targetEnd", target.$viewLength, target.$viewLength);
    const from = optionalOffset(sourceStart, "sourceStart", MAX_SAFE_INTEGER, 0);
    const to = optionalOffset(sourceEnd, "sourceEnd", source.$viewLength, source.$viewLength);
    if (from >= to) return targetFrom >= targetTo ? 0 : -1;
    if (targetFrom >= targetTo) return 1;
    const right: i32 = (target.$viewData + targetFrom) | 0;
    return bytes_compare((source.$viewData + from) | 0, (to - from) | 0, right, (targetTo - targetFrom) | 0);
  },

  indexOf(value: unknown, start: unknown, end: unknown, encoding: unknown): i32 {
    return searchBuffer(this, value, start, end, encoding, true);
  },
  lastIndexOf(value: unknown, start: unknown, end: unknown, encoding: unknown): i32 {
    return searchBuffer(this, value, start, end, encoding, false);
  },
  includes(value: unknown, start: unknown, end: unknown, encoding: unknown): boolean {
    return searchBuffer(this, value, start, end, encoding, true) >= 0;
  },

  fill(value: unknown, start: unknown, end: unknown, encoding: unknown): unknown {
    fillBuffer(thisBuffer(this), value, start, end, encoding);
    return this;
  },

  write(text: unknown, start: unknown, length: unknown, encoding: unknown): i32 {
    const bytes = thisBuffer(this);
    const size = bytes.$viewLength;
    if (start === undefined) return writeToBuffer(bytes, text, 0, size, ENCODING_UTF8);
    if (length === undefined && typeof start === "string") {
      return writeToBuffer(bytes, text, 0, size, requireEncoding(start || undefined));
    }
    const offset = requireIntegerArg(start, "offset", 0, size);
    const most = typeof length === "string" ? size : optionalOffset(length, "length", size, size);
    const name = typeof length === "string" ? length : encoding;
    return writeToBuffer(bytes, text, offset, most, requireEncoding(name || undefined));
  },

  swap16(): JsObject {
    return swapBuffer(thisBuffer(this), 2);
  },
  swap32(): JsObject {
    return swapBuffer(thisBuffer(this), 4);
  },
  swap64(): JsObject {
    return swapBuffer(thisBuffer(this), 8);
  },

  // Node does not document these, but packages call them.
  asciiSlice(start?: unknown, end?: unknown): string {
    return sliceAsText(this, start, end, ENCODING_ASCII);
  },
  base64Slice(start?: unknown, end?: unknown): string {
    return sliceAsText(this, start, end, ENCODING_BASE64);
  },
  base64urlSlice(start?: unknown, end?: unknown): string {
    return sliceAsText(this, start, end, ENCODING_BASE64_URL);
  },
  latin1Slice(start?: unknown, end?: unknown): string {
    return sliceAsText(this, start, end, ENCODING_LATIN1);
  },
  hexSlice(start?: unknown, end?: unknown): string {
    return sliceAsText(this, start, end, ENCODING_HEX);
  },
  ucs2Slice(start?: unknown, end?: unknown): string {
    return sliceAsText(this, start, end, ENCODING_UTF16);
  },
  utf8Slice(start?: unknown, end?: unknown): string {
    return sliceAsText(this, start, end, ENCODING_UTF8);
  },
  asciiWrite(text: unknown, start?: unknown, length?: unknown): i32 {
    return writeAsText(this, text, start, length, ENCODING_ASCII);
  },
  base64Write(text: unknown, start?: unknown, length?: unknown): i32 {
    return writeAsText(this, text, start, length, ENCODING_BASE64);
  },
  base64urlWrite(text: unknown, start?: unknown, length?: unknown): i32 {
    return writeAsText(this, text, start, length, ENCODING_BASE64_URL);
  },
  latin1Write(text: unknown, start?: unknown, length?: unknown): i32 {
    return writeAsText(this, text, start, length, ENCODING_LATIN1);
  },
  hexWrite(text: unknown, start?: unknown, length?: unknown): i32 {
    return writeAsText(this, text, start, length, ENCODING_HEX);
  },
  ucs2Write(text: unknown, start?: unknown, length?: unknown): i32 {
    return writeAsText(this, text, start, length, ENCODING_UTF16);
  },
  utf8Write(text: unknown, start?: unknown, length?: unknown): i32 {
    return writeAsText(this, text, start, length, ENCODING_UTF8);
  },
});

/** @inline */
function thisBuffer(receiver: unknown): JsUint8Array {
  if (!(receiver instanceof JsUint8Array)) throwArgumentMustBe("a buffer");
  return receiver;
}

function throwArgumentMustBe(what: string): never {
  throw withCode(makeTypeError(`argument must be ${what}`), "ERR_INVALID_ARG_TYPE");
}

/** @inline */
function optionalOffset(value: unknown, name: string, max: int, fallback: int): int {
  return value === undefined ? fallback : requireIntegerArg(value, name, 0, max);
}

/** What is no safe integer once rounded down counts as zero, unless it was an integer already. */
function copyOffset(value: unknown): number {
  if (value === undefined) return 0;
  if (typeof value === "number" && numberIsIntegral(value)) return value;
  const number = toNumber(value);
  return $math("abs", number) <= MAX_SAFE_INTEGER ? $math("floor", number) : 0;
}

function bufferPart(bytes: JsUint8Array, start: unknown, end: unknown): JsObject {
  const length = bytes.$viewLength;
  const from = relativeIndex(start, length, 0);
  const to = relativeIndex(end, length, length);
  if (bytes.$viewLength !== length || length === 0) validViewLength(bytes, "Construct");
  if (bytes.$viewLength < to) throwInvalidTypedLength(to - from);
  return buffer_new_view(bytes, BufferPrototype, (bytes.$viewOffset + from) | 0, to > from ? (to - from) | 0 : 0);
}

function writeToBuffer(bytes: JsUint8Array, text: unknown, offset: number, most: number, encoding: i32): i32 {
  if (typeof text !== "string") throwArgumentMustBe("a string");
  const room = $math("min", most, bytes.$viewLength - offset);
  return room > 0 ? writeText(text, bytes, offset | 0, room | 0, encoding) : 0;
}

function throwIndexOutOfRange(): never {
  throw withCode(makeRangeError("Index out of range"), "ERR_OUT_OF_RANGE");
}

function sliceAsText(receiver: unknown, start: unknown, end: unknown, encoding: i32): string {
  const bytes = thisBuffer(receiver);
  const from = toIntegerOrInfinity(start);
  const to = end === undefined ? bytes.$viewLength : toIntegerOrInfinity(end);
  if (from < 0 || to < 0) throwIndexOutOfRange();
  if (from >= to) return "";
  if (to > bytes.$viewLength) throwIndexOutOfRange();
  return bytesToText(bytes, from | 0, to | 0, encoding);
}

function writeAsText(receiver: unknown, text: unknown, start: unknown, length: unknown, encoding: i32): i32 {
  const bytes = thisBuffer(receiver);
  const offset = toIntegerOrInfinity(start);
  const most = length === undefined ? Infinity : toIntegerOrInfinity(length);
  if (offset < 0 || offset > bytes.$viewLength) throwBufferOutOfBounds("offset");
  if (most < 0) throwBufferOutOfBounds("length");
  return writeToBuffer(bytes, text, offset, most, encoding);
}

function swapBuffer(bytes: JsUint8Array, size: i32): JsObject {
  if ((bytes.$viewLength & (size - 1)) !== 0) {
    throw makeCodedRangeError("ERR_INVALID_BUFFER_SIZE", `Buffer size must be a multiple of ${size * 8}-bits`);
  }
  bytes_swap(bytes.$viewData, bytes.$viewLength, size);
  return bytes;
}

/** After a string, the encoding may stand in the place of either bound. */
function fillBuffer(bytes: JsUint8Array, value: unknown, start: unknown, end: unknown, name: unknown): void {
  let pattern: BufferView | undefined = isBufferView(value) ? value : undefined;
  if (typeof value === "string") {
    if (start === undefined || typeof start === "string") {
      name = start;
      start = undefined;
    } else if (typeof end === "string") {
      name = end;
      end = undefined;
    }
    const encoding = requireEncoding(requireStringArg(name ?? "", "encoding") || undefined);
    if (value !== "") pattern = bufferFromText(value, encoding);
  }
  const byte = pattern === undefined ? toNumber(value) & 0xff : 0;
  const length = bytes.$viewLength;
  const from = optionalOffset(start, "offset", MAX_SAFE_INTEGER, 0);
  const to = start === undefined ? length : optionalOffset(end, "end", length, length);
  if (from >= to) return;
  if (pattern === undefined) return buffer_fill(bytes, byte, from | 0, to | 0);
  const patternLength = viewByteLength(pattern);
  if (patternLength === 0) {
    const shown = typeof value === "string" ? checkedText(console_quote(value)) : emptyViewText(pattern);
    throwInvalidArgText("value", shown, "is invalid");
  }
  bytes_repeat((bytes.$viewData + from) | 0, (to - from) | 0, pattern.$viewData, patternLength);
}

function emptyViewText(view: BufferView): string {
  return isBuffer(view) ? "<Buffer >" : `${className(view)}(0) []`;
}

/** The encoding may stand in the place of either bound. */
function searchBuffer(
  receiver: unknown,
  value: unknown,
  start: unknown,
  end: unknown,
  name: unknown,
  forward: boolean,
): i32 {
  if (!isBufferView(receiver))
    throwInvalidArgType("buffer", "an instance of Buffer, TypedArray, or DataView", receiver);
  const given = typeof start === "string" ? start : typeof end === "string" ? end : name;
  const offset = typeof start === "string" ? NaN : toNumber(start);
  const limit = typeof end === "number" && end === end ? $math("max", end, 0) : Infinity;
  const encoding = typeof value === "string" ? requireEncoding(given) : encodingOf(given);
  const whole = viewByteLength(receiver);
  const length: i32 = $math("min", limit, whole) | 0;
  let from = offset === offset ? $math("trunc", offset) : forward ? 0 : whole;
  if (from < 0) from += whole;
  const nearest: i32 = $math("min", $math("max", from, 0), length) | 0;
  if (typeof value === "number") {
    return from < 0 && !forward ? -1 : bytes_find_byte(receiver.$viewData, length, value & 0xff, nearest, forward);
  }
  const part = typeof value === "string" ? bufferFromText(value, encoding) : value;
  if (!(part instanceof JsUint8Array)) {
    throwInvalidArgType("value", "one of type number or string or an instance of Buffer or Uint8Array", value);
  }
  if (part.$viewLength === 0) return nearest;
  if (from < 0 && !forward) return -1;
  if (encoding === ENCODING_UTF16) return findAlignedUnits(receiver, length, part, nearest, forward);
  return bytes_find(receiver.$viewData, length, part.$viewData, part.$viewLength, nearest, forward);
}

/** As `bytes_find`, but in whole code units of UTF-16. */
function findAlignedUnits(view: BufferView, length: i32, part: JsUint8Array, from: i32, forward: boolean): i32 {
  if (part.$viewLength < 2) return -1;
  for (let at: i32 = from & ~1; ; at = (forward ? at + 1 : at - 1) | 0) {
    at = bytes_find(view.$viewData, length, part.$viewData, part.$viewLength & ~1, at, forward);
    if (at < 0 || (at & 1) === 0) return at;
  }
}

/** The named properties of a buffer, on one line. */
function inspectBufferExtras(bytes: JsUint8Array, options: JsObject, show: JsFunction): string {
  const keys = inspectedKeys(bytes, !!options.showHidden);
  if (keys.length === 0) return "";
  const extras = $create(null);
  for (let i = 0; i < keys.length; i++) extras[keys[i]] = bytes[keys[i]];
  const text = toString($call(show, undefined, extras, { ...options, breakLength: Infinity, compact: true }));
  const start = "[Object: null prototype] { ".length;
  return text.length < start + 2 ? "" : text_slice(text, start, (text.length - 2) | 0);
}
