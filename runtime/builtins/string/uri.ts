// The global functions for percent-encoding.

$define(globalObject, {
  decodeURI(uri: unknown): string {
    return checkedURI(text_decode_uri(toString(uri), true));
  },
  decodeURIComponent(component: unknown): string {
    return checkedURI(text_decode_uri(toString(component), false));
  },
  encodeURI(uri: unknown): string {
    return checkedURI(text_encode_uri(toString(uri), true));
  },
  encodeURIComponent(component: unknown): string {
    return checkedURI(text_encode_uri(toString(component), false));
  },
  escape(text: unknown): string {
    return checkedText(text_escape(toString(text)));
  },
  unescape(text: unknown): string {
    return text_unescape(toString(text));
  },
});

function checkedURI(text: string | Hole | undefined): string {
  if (text === undefined) throwURIError("URI malformed");
  return checkedText(text);
}
