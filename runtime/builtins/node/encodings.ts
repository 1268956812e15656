// Node's names for encodings, and text to and from bytes in each.

// These follow the three in `buffer/text.ts`.
const ENCODING_UTF8 = 3;
const ENCODING_UTF16 = 4;
const ENCODING_LATIN1 = 5;
const ENCODING_ASCII = 6;

function encodingNamed(name: string): i32 {
  if (name === "utf8" || name === "utf-8") return ENCODING_UTF8;
  if (name === "hex") return ENCODING_HEX;
  if (name === "base64") return ENCODING_BASE64;
  if (name === "latin1" || name === "binary") return ENCODING_LATIN1;
  if (name === "ascii") return ENCODING_ASCII;
  if (name === "base64url") return ENCODING_BASE64_URL;
  return name === "utf16le" || name === "utf-16le" || name === "ucs2" || name === "ucs-2" ? ENCODING_UTF16 : -1;
}

/** One of the `ENCODING_…`s, or -1. `undefined` is UTF-8. */
function encodingOf(name: unknown): i32 {
  if (name === undefined) return ENCODING_UTF8;
  const text = toString(name);
  const encoding = encodingNamed(text);
  return encoding >= 0 ? encoding : encodingNamed(bytes_ascii_lower_case(text));
}

function requireEncoding(name: unknown): i32 {
  const encoding = encodingOf(name);
  if (encoding < 0) throwUnknownEncoding(name);
  return encoding;
}

function throwUnknownEncoding(name: unknown): never {
  throw makeCodedTypeError("ERR_UNKNOWN_ENCODING", `Unknown encoding: ${describe(name)}`);
}

function encodingName(encoding: i32): string {
  const names: string[] = ["hex", "base64", "base64url", "utf8", "utf16le", "latin1", "ascii"];
  return names[encoding];
}

/** The range is in bytes, and lies within the view. */
function bytesToText(view: BufferView, start: i32, end: i32, encoding: i32): string {
  const address: i32 = (view.$viewData + start) | 0;
  const length: i32 = (end - start) | 0;
  if (length === 0) return "";
  if (encoding === ENCODING_UTF8) return decodedText(bytes_utf8_text(address, length));
  if (encoding === ENCODING_UTF16) return decodedText(bytes_utf16_text(address, length));
  if (encoding === ENCODING_LATIN1) return decodedText(bytes_latin1_text(address, length));
  if (encoding === ENCODING_ASCII) return decodedText(bytes_ascii_text(address, length));
  const part =
    view instanceof JsUint8Array && length === view.$viewLength
      ? view
      : bytesOver(Uint8ArrayPrototype, view.$viewBuffer, (view.$viewOffset + start) | 0, length);
  return decodedText(buffer_encode(part, encoding, encoding === ENCODING_BASE64));
}

/** Writes as much as fits, and gives the number of bytes. */
function writeText(text: string, view: BufferView, start: i32, room: i32, encoding: i32): i32 {
  const address: i32 = (view.$viewData + start) | 0;
  if (encoding === ENCODING_UTF8) return bytes_write_utf8(text, address, room);
  if (encoding === ENCODING_UTF16) return bytes_write_utf16(text, address, room);
  if (encoding === ENCODING_HEX) return bytes_write_hex(text, address, room);
  if (encoding === ENCODING_LATIN1 || encoding === ENCODING_ASCII) return bytes_write_latin1(text, address, room);
  return bytes_write_base64(text, address, room);
}

/** For hex and base64, it is too much if the text has anything but digits and padding. */
function encodedLength(text: string, encoding: i32): i32 {
  let length: i32 = text.length;
  if (encoding === ENCODING_UTF8) return bytes_utf8_length(text);
  if (encoding === ENCODING_UTF16) return length << 1;
  if (encoding === ENCODING_HEX) return length >> 1;
  if (encoding === ENCODING_LATIN1 || encoding === ENCODING_ASCII) return length;
  if (length > 0 && $charCodeAt(text, (length - 1) | 0) === 0x3d) length = (length - 1) | 0;
  if (length > 1 && $charCodeAt(text, (length - 1) | 0) === 0x3d) length = (length - 1) | 0;
  return (length * 3) >> 2;
}

function bufferFromText(text: string, encoding: i32): JsUint8Array {
  const bytes = newBuffer(encodedLength(text, encoding));
  const written = writeText(text, bytes, 0, bytes.$viewLength, encoding);
  return written === bytes.$viewLength ? bytes : buffer_new_view(bytes, BufferPrototype, 0, written);
}
