// `atob` and `btoa`, whose bytes are the code units of a string.

const btoaFunction = $function("btoa", function (input: unknown): string {
  if ($argumentCount() === 0) throwMissingArgs('"input" argument');
  const text = toString(input);
  if (!bytes_fit_latin1(text)) throw makeDomException("Invalid character", "InvalidCharacterError");
  const bytes = newBytes(Uint8ArrayPrototype, text.length);
  bytes_write_latin1(text, bytes.$viewData, text.length);
  return decodedText(buffer_encode(bytes, ENCODING_BASE64, true));
});

const atobFunction = $function("atob", function (input: unknown): string {
  if ($argumentCount() === 0) throwMissingArgs('"input" argument');
  const text = toString(input);
  // With more room than it can fill, the decoder reads to the end.
  const bytes = newBytes(Uint8ArrayPrototype, text.length + 1);
  const counts = buffer_decode(bytes, text, ENCODING_BASE64, LAST_CHUNK_LOOSE);
  if (!$isHole(counts)) return decodedText(bytes_latin1_text(bytes.$viewData, counts[1]));
  // If one more digit would mend it, its only fault is its length.
  const isCutShort = !$isHole(buffer_decode(bytes, `${text}A`, ENCODING_BASE64, LAST_CHUNK_LOOSE));
  const message = isCutShort ? "The string to be decoded is not correctly encoded." : "Invalid character";
  throw makeDomException(message, "InvalidCharacterError");
});

$define(globalObject, { atob: atobFunction, btoa: btoaFunction });
