// `TextEncoder` and `TextDecoder`. The decoder knows UTF-8, UTF-16 and windows-1252, which "latin1" names.

/** @kind TextEncoder */
declare class JsTextEncoder extends Slots {
  constructor(prototype: JsObject);
}

const TextEncoderPrototype = {
  get encoding(): string {
    requireTextEncoder(this);
    return "utf-8";
  },

  encode(input?: unknown): JsObject {
    requireTextEncoder(this);
    return utf8Bytes(Uint8ArrayPrototype, input === undefined ? "" : toString(input));
  },

  encodeInto(source: unknown, target: unknown): JsObject {
    requireTextEncoder(this);
    const text = requireStringArg(source, "src");
    if (!(target instanceof JsUint8Array)) throwInvalidArgType("dest", "an instance of Uint8Array", target);
    const written = bytes_write_utf8(text, target.$viewData, target.$viewLength);
    return { read: bytes_utf8_units_read(), written };
  },
};

const TextEncoderConstructor = $constructor("TextEncoder", 0, TextEncoderPrototype, function (): JsObject {
  return new JsTextEncoder(interfacePrototype(new.target, TextEncoderPrototype, "TextEncoder"));
});

$define(TextEncoderPrototype, {
  [symbolInspectCustom](depth: unknown): unknown {
    return typeof depth === "number" && depth < 0 ? this : { encoding: "utf-8" };
  },
  [symbolToStringTag]: $readonly("TextEncoder"),
});

function requireTextEncoder(receiver: unknown): void {
  if (!(receiver instanceof JsTextEncoder)) throwTypeError("Receiver must be an instance of class TextEncoder");
}

/** @kind TextDecoder */
declare class JsTextDecoder extends Slots {
  $decoderEncoding: string;
  $decoderIsFatal: boolean;
  $decoderKeepsMark: boolean;
  /** Whether this stream has given any text, after which U+FEFF is no byte order mark. */
  $decoderHasBegun: boolean;
  /** The start of a character that the next chunk may finish. */
  $decoderPending: JsUint8Array | undefined;
  constructor(
    prototype: JsObject,
    name: string,
    fatal: boolean,
    keepsMark: boolean,
    begun: boolean,
    pending: undefined,
  );
}

const TextDecoderPrototype = {
  decode(input?: unknown, options?: unknown): string {
    const decoder = thisTextDecoder(this);
    const isStream = options !== undefined && !!codecOptions(options).stream;
    if (input === undefined) return decodeChunk(decoder, newBytes(Uint8ArrayPrototype, 0), isStream);
    if (!(input instanceof JsArrayBuffer) && !isBufferView(input)) {
      const message = 'The "list" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
      throw withCode(makeTypeError(message), "ERR_INVALID_ARG_TYPE");
    }
    return decodeChunk(decoder, viewOf(input), isStream);
  },

  get encoding(): string {
    return thisTextDecoder(this).$decoderEncoding;
  },
  get fatal(): boolean {
    return thisTextDecoder(this).$decoderIsFatal;
  },
  get ignoreBOM(): boolean {
    return thisTextDecoder(this).$decoderKeepsMark;
  },
};

const TextDecoderConstructor = $constructor(
  "TextDecoder",
  0,
  TextDecoderPrototype,
  function (label: unknown, options: unknown): JsObject {
    const prototype = interfacePrototype(new.target, TextDecoderPrototype, "TextDecoder");
    const text = label === undefined ? "utf-8" : toString(label);
    const settings = codecOptions(options);
    return new JsTextDecoder(
      prototype,
      encodingOfLabel(text),
      !!settings.fatal,
      !!settings.ignoreBOM,
      false,
      undefined,
    );
  },
);

$define(TextDecoderPrototype, {
  [symbolInspectCustom](depth: unknown, options: unknown, show: unknown): unknown {
    const it = thisTextDecoder(this);
    const fields = { encoding: it.$decoderEncoding, fatal: it.$decoderIsFatal, ignoreBOM: it.$decoderKeepsMark };
    return inspectInterface(it, fields, depth, options, show);
  },
  [symbolToStringTag]: $readonly("TextDecoder"),
});

$define(globalObject, { TextEncoder: TextEncoderConstructor, TextDecoder: TextDecoderConstructor });

function thisTextDecoder(receiver: unknown): JsTextDecoder {
  if (!(receiver instanceof JsTextDecoder)) throwInvalidThis("TextDecoder");
  return receiver;
}

function codecOptions(options: unknown): JsObject {
  if (options === undefined || options === null) return $create(null);
  if (!$isObject(options)) throwInvalidArgType("options", "of type object", options);
  return options;
}

const UTF_8_LABELS = " utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8 ";
const UTF_16LE_LABELS = " utf-16le utf-16 ucs-2 unicode unicodefeff csunicode iso-10646-ucs-2 ";
const WINDOWS_1252_LABELS =
  " windows-1252 latin1 l1 ascii us-ascii ansi_x3.4-1968 cp1252 x-cp1252 cp819 ibm819 csisolatin1 iso-ir-100" +
  " iso-8859-1 iso8859-1 iso88591 iso_8859-1 iso_8859-1:1987 ";

function encodingOfLabel(label: string): string {
  if (label === "utf-8") return label;
  const name = bytes_ascii_lower_case(text_trim(label, true, true));
  const word = textIncludes(name, " ") ? "?" : ` ${name} `;
  if (textIncludes(UTF_8_LABELS, word)) return "utf-8";
  if (textIncludes(UTF_16LE_LABELS, word)) return "utf-16le";
  if (textIncludes(WINDOWS_1252_LABELS, word)) return "windows-1252";
  if (name === "utf-16be" || name === "unicodefffe") return "utf-16be";
  throw makeCodedRangeError("ERR_ENCODING_NOT_SUPPORTED", `The "${label}" encoding is not supported`);
}

function decodeChunk(decoder: JsTextDecoder, chunk: BufferView, isStream: boolean): string {
  const encoding = decoder.$decoderEncoding;
  const view = decoder.$decoderPending === undefined ? chunk : joinBytes(decoder.$decoderPending, chunk);
  const length = viewByteLength(view);
  if (encoding === "windows-1252") return decodedText(bytes_windows_1252_text(view.$viewData, length));
  decoder.$decoderPending = undefined;
  const isFirst = !decoder.$decoderHasBegun;
  decoder.$decoderHasBegun = false;
  const isBigEndian = encoding === "utf-16be";
  const unfinished =
    encoding === "utf-8" ? bytes_utf8_unfinished(view.$viewData, length) : unfinishedUtf16(view, length, isBigEndian);
  const whole: i32 = (length - unfinished) | 0;
  const isFatal = decoder.$decoderIsFatal;
  let text: string;
  if (encoding === "utf-8") {
    if (isFatal && !bytes_are_utf8(view.$viewData, whole)) throwInvalidEncodedData(encoding);
    text = utf8Text(view, whole);
  } else {
    text = utf16Text(view, whole, isBigEndian);
    if (isFatal && !text_is_well_formed(text)) throwInvalidEncodedData(encoding);
    text = text_to_well_formed(text);
  }
  if (unfinished > 0 && isStream) {
    decoder.$decoderPending = copyOfBytes(Uint8ArrayPrototype, view, whole, unfinished);
  } else if (unfinished > 0) {
    if (isFatal) throwInvalidEncodedData(encoding);
    text += "\ufffd";
  }
  decoder.$decoderHasBegun = isStream && (!isFirst || text !== "");
  const hasMark = isFirst && !decoder.$decoderKeepsMark && text !== "" && $charCodeAt(text, 0) === 0xfeff;
  return hasMark ? text_slice(text, 1, text.length) : text;
}

/** How many bytes at the end are a leading surrogate, half a code unit, or both. */
function unfinishedUtf16(view: BufferView, length: i32, isBigEndian: boolean): i32 {
  const odd = length & 1;
  if (length < 2) return odd;
  const high = $load("Uint8", view.$viewData, (length - odd - (isBigEndian ? 2 : 1)) | 0);
  return (high & 0xfc) === 0xd8 ? odd | 2 : odd;
}

function utf16Text(view: BufferView, length: i32, isBigEndian: boolean): string {
  if (!isBigEndian) return decodedText(bytes_utf16_text(view.$viewData, length));
  const swapped = copyOfBytes(Uint8ArrayPrototype, view, 0, length);
  bytes_swap(swapped.$viewData, length, 2);
  return decodedText(bytes_utf16_text(swapped.$viewData, length));
}

function throwInvalidEncodedData(encoding: string): never {
  const error = makeTypeError(`The encoded data was not valid for encoding ${encoding}`);
  throw withCode(error, "ERR_ENCODING_INVALID_ENCODED_DATA");
}
