// `node:string_decoder`: decodes chunks, and holds back the bytes of a character that is not yet whole.

/** The encoding, and the bytes that are held back. Old code runs the constructor on objects of its own. */
const symbolDecoderEncoding = $privateSymbol("encoding");
const symbolDecoderPending = $privateSymbol("pending");

const StringDecoderPrototype = {
  write(chunk: unknown): string {
    return writeToStringDecoder(this, chunk);
  },

  end(chunk: unknown): string {
    const text = chunk === undefined ? "" : writeToStringDecoder(this, chunk);
    const pending = pendingBytes(this);
    if (pending === undefined) return text;
    (this as JsObject)[symbolDecoderPending] = undefined;
    return text + bytesToText(pending, 0, pending.$viewLength, (this as JsObject)[symbolDecoderEncoding] as i32);
  },
};

const StringDecoderConstructor = $constructor(
  "StringDecoder",
  1,
  StringDecoderPrototype,
  function (this: unknown, name: unknown): JsObject {
    const decoder =
      new.target === undefined
        ? toObject(this)
        : $create(getPrototypeFromConstructor(new.target, StringDecoderPrototype));
    const encoding = requireEncoding(name === null || name === "" ? undefined : name);
    decoder.encoding = encodingName(encoding);
    if (object_attributes(decoder, symbolDecoderEncoding) < 0) {
      defineData(decoder, symbolDecoderEncoding, encoding, HIDDEN);
      defineData(decoder, symbolDecoderPending, undefined, HIDDEN);
    }
    decoder[symbolDecoderEncoding] = encoding;
    decoder[symbolDecoderPending] = undefined;
    return decoder;
  },
);

const string_decoderModule = { StringDecoder: StringDecoderConstructor };

function pendingBytes(decoder: unknown): JsUint8Array | undefined {
  if (!$isObject(decoder) || object_attributes(decoder, symbolDecoderPending) < 0) throwInvalidThis("StringDecoder");
  return decoder[symbolDecoderPending] as JsUint8Array | undefined;
}

function writeToStringDecoder(receiver: unknown, chunk: unknown): string {
  if (typeof chunk === "string") return chunk;
  if (!isBufferView(chunk)) throwInvalidArgType("buf", "an instance of Buffer, TypedArray, or DataView", chunk);
  const pending = pendingBytes(receiver);
  const decoder = receiver as JsObject;
  const encoding = decoder[symbolDecoderEncoding] as i32;
  const view = pending === undefined ? chunk : joinBytes(pending, chunk);
  const length = viewByteLength(view);
  const held = heldBackLength(view, length, encoding);
  const whole: i32 = (length - held) | 0;
  decoder[symbolDecoderPending] = held === 0 ? undefined : copyOfBytes(Uint8ArrayPrototype, view, whole, held);
  return bytesToText(view, 0, whole, encoding);
}

function heldBackLength(view: BufferView, length: i32, encoding: i32): i32 {
  if (encoding === ENCODING_UTF8) return bytes_utf8_unfinished(view.$viewData, length);
  if (encoding === ENCODING_UTF16) return unfinishedUtf16(view, length, false);
  return encoding === ENCODING_BASE64 || encoding === ENCODING_BASE64_URL ? (length % 3) | 0 : 0;
}
