// The parts of the canonical ABI that no world changes. To lift is to make a value from the host's form, and to
// lower is the reverse. `what` names the value in messages.
//
// The host's memory never moves, so these routines may hold its addresses.

/** @pure */
declare function boundary_slots(): i32;
declare function boundary_mark(): i32;
declare function boundary_allocate(bytes: i32): i32;
declare function boundary_new_slots(count: i32): i32;
declare function boundary_release(mark: i32): void;
/** @reads */
declare function boundary_load_bigint(address: i32, isSigned: boolean): bigint | Hole;
declare function boundary_store_bigint(address: i32, value: bigint, isSigned: boolean): boolean;

function throwBadArgument(): never {
  throwTypeError("The host passed a value that its type does not have");
}

function throwWrongType(value: unknown, expected: string, what: string): never {
  throwTypeError(`Expected ${expected} in ${what}, but got ${value === null ? "null" : typeOf(value)}`);
}

function throwDoesNotFit(what: string): never {
  throwRangeError(`Expected an integer that fits its type in ${what}`);
}

function throwNoSuchCase(text: string, what: string): never {
  throwTypeError(`"${text}" is not one of the cases allowed in ${what}`);
}

/** The literal tells the linker that this program holds BigInts. */
function liftBigInt(address: i32, isSigned: boolean): bigint {
  const value = boundary_load_bigint(address, isSigned);
  return $isHole(value) ? 0n : value;
}

function liftChar(point: i32): string {
  if (point < 0 || point > 0x10ffff || (point & ~0x7ff) === 0xd800) throwBadArgument();
  return checkedText(text_from_code_points([point]));
}

function liftString(address: i32, length: i32): string {
  if (length < 0) throwBadArgument();
  return checkedText(bytes_utf8_text(address, length));
}

function liftElements(array: JsTypedArray, address: i32, count: u32): void {
  allocateTypedArrayBuffer(array, count);
  const bytes = count << elementShift(array);
  buffer_copy(array.$viewData, address, bytes);
}

function checkedBoolean(value: unknown, what: string): i32 {
  if (typeof value !== "boolean") throwWrongType(value, "a boolean", what);
  return value ? 1 : 0;
}

function checkedNumber(value: unknown, what: string): number {
  if (typeof value !== "number") throwWrongType(value, "a number", what);
  return value;
}

/** The type has `spareBits` fewer bits than 32. */
function checkedInteger(value: unknown, spareBits: i32, isSigned: boolean, mustFit: boolean, what: string): i32 {
  const number = checkedNumber(value, what);
  const wrapped = isSigned ? (number << spareBits) >> spareBits : (number << spareBits) >>> spareBits;
  if (mustFit ? wrapped !== number : !($math("abs", number) < Infinity)) throwDoesNotFit(what);
  return wrapped | 0;
}

function checkedString(value: unknown, what: string): string {
  if (typeof value !== "string") throwWrongType(value, "a string", what);
  return value;
}

function checkedChar(value: unknown, what: string): i32 {
  const text = checkedString(value, what);
  if (text.length === 1 && ($charCodeAt(text, 0) & 0xf800) !== 0xd800) return $charCodeAt(text, 0);
  if (text.length === 2 && ($charCodeAt(text, 0) & 0xfc00) === 0xd800 && ($charCodeAt(text, 1) & 0xfc00) === 0xdc00) {
    return 0x10000 + ((($charCodeAt(text, 0) & 0x3ff) << 10) | ($charCodeAt(text, 1) & 0x3ff));
  }
  throwWrongType(value, "one character", what);
}

function checkedObject(value: unknown, what: string): JsObject {
  if (!$isObject(value)) throwWrongType(value, "an object", what);
  return value;
}

function checkedListLength(value: unknown, what: string): u32 {
  if (isTypedArray(value)) return value.$viewLength >>> 0;
  if (!$isArray(value)) throwWrongType(value, "an array", what);
  return value.length;
}

function checkedTuple(value: unknown, length: i32, what: string): JsObject {
  if (checkedListLength(value, what) !== length) throwTypeError(`Expected a tuple of another length in ${what}`);
  return value as JsObject;
}

/** Stores the address and the length of a new list, and gives that address. */
function allocateList(count: u32, size: i32, addressAt: i32, lengthAt: i32): i32 {
  if (count * size > MAX_BUFFER_BYTES) throwRangeError("A list is too long to pass to the host");
  const address = boundary_allocate((count * size) | 0);
  $store("Int32", addressAt, 0, address);
  $store("Int32", lengthAt, 0, count);
  return address;
}

/** Each lone surrogate becomes U+FFFD. */
function lowerString(value: unknown, addressAt: i32, lengthAt: i32, what: string): void {
  const text = checkedString(value, what);
  const length = bytes_utf8_length(text);
  bytes_write_utf8(text, allocateList(length >>> 0, 1, addressAt, lengthAt), length);
}

/** Copies a typed array of just that kind, or a buffer for bytes. It is false for anything else. */
function lowerElements(value: unknown, kind: i32, addressAt: i32, lengthAt: i32): boolean {
  if (isTypedArray(value) && $kindOf(value) === kind) {
    const bytes = value.$viewLength << elementShift(value);
    const address = allocateList(value.$viewLength >>> 0, 1 << elementShift(value), addressAt, lengthAt);
    buffer_copy(address, value.$viewData, bytes);
    return true;
  }
  if (!(value instanceof JsArrayBuffer) || kind !== $kind("Uint8Array")) return false;
  const address = allocateList(value.$byteLength >>> 0, 1, addressAt, lengthAt);
  buffer_copy(address, buffer_address(value), value.$byteLength);
  return true;
}

/** Unless it must fit, it wraps, and may be a Number that is an integer. */
function lowerBigInt(value: unknown, address: i32, isSigned: boolean, mustFit: boolean, what: string): void {
  if (typeof value === "bigint") {
    if (!boundary_store_bigint(address, value, isSigned) && mustFit) throwDoesNotFit(what);
    return;
  }
  if (mustFit || typeof value !== "number") throwWrongType(value, "a bigint", what);
  if (value - $math("floor", value) !== 0) throwDoesNotFit(what);
  $store("Int32", address, 0, value | 0);
  $store("Int32", address, 1, $math("floor", value / 2 ** 32) | 0);
}
