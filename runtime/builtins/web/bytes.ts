// Byte arrays and UTF-8, for the host APIs.

/** @inline */
function isBufferView(value: unknown): value is BufferView {
  return isTypedArray(value) || $hasKind(value, "DataView");
}

/** @inline */
function viewByteLength(view: BufferView): i32 {
  return isTypedArray(view) ? view.$viewLength << elementShift(view) : view.$viewLength;
}

/** `length` is in bounds, or `TRACKS_LENGTH`. */
function bytesOver(prototype: JsObject, buffer: JsArrayBuffer, offset: i32, length: i32): JsUint8Array {
  const bytes = new JsUint8Array(prototype, 0, 0, undefined, 0, 0, Uint8ArrayConstructor);
  buffer_attach(bytes, buffer, offset, length);
  return bytes;
}

/** Zeros. */
function newBytes(prototype: JsObject, length: number): JsUint8Array {
  return bytesOver(prototype, allocateArrayBuffer(ArrayBufferPrototype, length, NOT_RESIZABLE), 0, length | 0);
}

/** The range is in bytes, and lies within the view. */
function copyOfBytes(prototype: JsObject, view: BufferView, start: i32, length: i32): JsUint8Array {
  const bytes = newBytes(prototype, length);
  buffer_copy(bytes.$viewData, (view.$viewData + start) | 0, length);
  return bytes;
}

function joinBytes(first: JsUint8Array, second: BufferView): JsUint8Array {
  const length = viewByteLength(second);
  const joined = newBytes(Uint8ArrayPrototype, first.$viewLength + length);
  buffer_copy(joined.$viewData, first.$viewData, first.$viewLength);
  buffer_copy((joined.$viewData + first.$viewLength) | 0, second.$viewData, length);
  return joined;
}

function viewOf(source: JsArrayBuffer | BufferView): BufferView {
  return source instanceof JsArrayBuffer ? bytesOver(Uint8ArrayPrototype, source, 0, source.$byteLength) : source;
}

function utf8Bytes(prototype: JsObject, text: string): JsUint8Array {
  const bytes = newBytes(prototype, bytes_utf8_length(text));
  bytes_write_utf8(text, bytes.$viewData, bytes.$viewLength);
  return bytes;
}

/** Of the first `length` bytes. */
function utf8Text(view: BufferView, length: i32): string {
  return decodedText(bytes_utf8_text(view.$viewData, length));
}

function decodedText(text: string | Hole): string {
  if ($isHole(text)) {
    throw makeCodedError("ERR_STRING_TOO_LONG", "Cannot create a string longer than 0x1fffffe8 characters");
  }
  return text;
}
