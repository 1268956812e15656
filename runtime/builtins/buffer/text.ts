// A `Uint8Array` to and from hexadecimal and base64 text.

const ENCODING_HEX = 0;
const ENCODING_BASE64 = 1;
const ENCODING_BASE64_URL = 2;

const LAST_CHUNK_LOOSE = 0;
const LAST_CHUNK_STRICT = 1;
const LAST_CHUNK_STOP_BEFORE_PARTIAL = 2;

$define(Uint8ArrayConstructor, {
  fromBase64(text: unknown, options?: unknown): JsObject {
    return decodeNewBytes(requireEncodedText(text), base64Encoding(options), lastChunkHandling(options));
  },
  fromHex(text: unknown): JsObject {
    return decodeNewBytes(requireEncodedText(text), ENCODING_HEX, LAST_CHUNK_LOOSE);
  },
});

$define(Uint8ArrayPrototype, {
  toBase64(options?: unknown): string {
    const bytes = thisBytes(this, "toBase64");
    const encoding = base64Encoding(options);
    return encodeBytes(bytes, encoding, !encodingOptions(options).omitPadding);
  },
  setFromBase64(text: unknown, options?: unknown): JsObject {
    const bytes = thisBytes(this, "setFromBase64");
    return decodeBytes(bytes, requireEncodedText(text), base64Encoding(options), lastChunkHandling(options));
  },
  toHex(): string {
    return encodeBytes(thisBytes(this, "toHex"), ENCODING_HEX, false);
  },
  setFromHex(text: unknown): JsObject {
    return decodeBytes(thisBytes(this, "setFromHex"), requireEncodedText(text), ENCODING_HEX, LAST_CHUNK_LOOSE);
  },
});

function thisBytes(receiver: unknown, method: string): JsTypedArray {
  if (!(receiver instanceof JsUint8Array)) throwIncompatibleReceiver(`Uint8Array.prototype.${method}`, receiver);
  return receiver;
}

function requireEncodedText(text: unknown): string {
  if (typeof text !== "string") throwTypeError("input argument must be a string");
  return text;
}

/** GetOptionsObject. */
function encodingOptions(options: unknown): JsObject {
  if (options === undefined) return $create(null);
  if (!$isObject(options)) throwTypeError("options must be an object");
  return options;
}

function base64Encoding(options: unknown): i32 {
  const alphabet = encodingOptions(options).alphabet;
  if (alphabet === undefined || alphabet === "base64") return ENCODING_BASE64;
  if (alphabet !== "base64url") throwTypeError(`invalid option ${describe(alphabet)}`);
  return ENCODING_BASE64_URL;
}

function lastChunkHandling(options: unknown): i32 {
  const handling = encodingOptions(options).lastChunkHandling;
  if (handling === undefined || handling === "loose") return LAST_CHUNK_LOOSE;
  if (handling === "strict") return LAST_CHUNK_STRICT;
  if (handling !== "stop-before-partial") throwTypeError(`invalid option ${describe(handling)}`);
  return LAST_CHUNK_STOP_BEFORE_PARTIAL;
}

function encodeBytes(bytes: JsTypedArray, encoding: i32, padded: boolean): string {
  validViewLength(bytes, "encoding");
  return checkedText(buffer_encode(bytes, encoding, padded));
}

function decodeBytes(target: JsTypedArray, text: string, encoding: i32, lastChunk: i32): JsObject {
  validViewLength(target, "decoding");
  const counts = buffer_decode(target, text, encoding, lastChunk);
  if ($isHole(counts)) throwSyntaxError(`Input string is not valid ${encoding === ENCODING_HEX ? "hex" : "base64"}`);
  return { read: counts[0], written: counts[1] };
}

function decodeNewBytes(text: string, encoding: i32, lastChunk: i32): JsObject {
  const size: i32 = encoding === ENCODING_HEX ? text.length >> 1 : unspacedBase64Size(text);
  let bytes = constructTypedArray(Uint8ArrayConstructor, size);
  let counts = decodeBytes(bytes, text, encoding, lastChunk);
  if (counts.read !== text.length) {
    // The decoder stops when it is full. With more room than it can fill, it reads to the end.
    bytes = constructTypedArray(Uint8ArrayConstructor, text.length + 1);
    counts = decodeBytes(bytes, text, encoding, lastChunk);
  } else if (counts.written === size) {
    return bytes;
  }
  return cloneTypedArray(bytes, counts.written as i32);
}

function unspacedBase64Size(text: string): i32 {
  let digits: i32 = text.length;
  while (digits > 0 && $charCodeAt(text, digits - 1) === 0x3d) digits--;
  return (digits * 3) >> 2;
}
