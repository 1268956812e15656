// TextEncoder, TextDecoder, atob, btoa and DOMException.

function attempt(action) {
  try {
    return action();
  } catch (error) {
    return `${error.name} ${error.code}: ${error.message}`;
  }
}
const show = (...actions) => actions.forEach((action) => console.log(attempt(action)));
const encoder = new TextEncoder();
const decode = (label, options, ...bytes) => escape(new TextDecoder(label, options).decode(Uint8Array.from(bytes)));

console.log(encoder, new TextDecoder("L1", { fatal: 1 }), String(encoder), Object.keys(TextDecoder.prototype));
console.log(encoder.encode("aé€😀\ud800"), encoder.encode(), encoder.encode(null));
for (let room = 0; room <= 10; room++) console.log(encoder.encodeInto("aé€😀", new Uint8Array(room)));
const long = "plain text, ".repeat(9) + "café, ".repeat(9);
console.log([long, `${long}€😀${long}`].map((text) => new TextDecoder().decode(encoder.encode(text)) === text));
console.log(Array.from({ length: 20 }, (_, i) => encoder.encode(`é${"€".repeat(i)}😀\ud800`.slice(0, 19)).length).join());

show(
  () => [" UTF8\n", "ucs-2", "utf-16be", "ascii", "iso-8859-1"].map((label) => new TextDecoder(label).encoding),
  () => [decode("utf-8", {}, 0xef, 0xbb, 0xbf, 65), decode("utf-8", { ignoreBOM: true }, 0xef, 0xbb, 0xbf, 65)],
  () => [decode("utf-16le", {}, 0xff, 0xfe, 65, 0, 0, 0xd8, 66), decode("utf-16be", null, 0xfe, 0xff, 0, 65)],
  () => decode("latin1", {}, ...Array.from({ length: 34 }, (_, i) => 0x7f + i)),
  () => new TextDecoder().decode(Uint16Array.of(0x6261, 0x6463).subarray(1)),
  () => new TextDecoder().decode(new DataView(encoder.encode("abc").buffer, 1)),
  () => new TextDecoder().decode(encoder.encode("abc").buffer),
  () => decode("utf-8", { fatal: true }, 0xe2, 0x82),
  () => decode("utf-16le", { fatal: true }, 0, 0xdc),
  () => new TextDecoder("utf-7"),
  () => new TextDecoder("utf8", 1),
  () => new TextDecoder().decode("text"),
  () => encoder.encodeInto("a", []),
  () => TextDecoder.prototype.decode.call({}),
  () => TextEncoder(),
);

let seed = 7;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const BYTES = [0, 0x41, 0x80, 0x82, 0x9f, 0xac, 0xbb, 0xbf, 0xc3, 0xd8, 0xdc, 0xe2, 0xed, 0xef, 0xf0, 0xfe, 0xff];
for (const label of ["utf-8", "utf-16le", "utf-16be"]) {
  const decoder = new TextDecoder(label);
  let hash = 0;
  for (let i = 0; i < 2000; i++) {
    const chunk = Uint8Array.from({ length: random(5) }, () => BYTES[random(BYTES.length)]);
    for (const character of decoder.decode(chunk, { stream: random(6) > 0 })) {
      hash = (Math.imul(hash, 31) + character.codePointAt(0)) | 0;
    }
  }
  console.log(label, hash);
}
const streaming = new TextDecoder();
console.log([...encoder.encode("\ufeff€\ufeff😀")].map((byte) => escape(streaming.decode(Uint8Array.of(byte), { stream: true }))).join());

show(
  () => [btoa(""), btoa("é\0a"), btoa(null), atob(" Y Q = =\n"), atob("YWI"), escape(atob("/w=="))],
  () => atob("a"),
  () => atob("*"),
  () => atob("YQ="),
  () => atob(),
  () => btoa("€"),
);

const exception = new DOMException("it broke", { name: "AbortError", cause: 1 });
console.log(exception instanceof Error, exception.code, String(exception), exception.cause, Reflect.ownKeys(exception));
console.log(new DOMException().name, new DOMException("m", "Other").code, DOMException.DATA_CLONE_ERR);
console.log(Object.prototype.toString.call(exception), exception.stack.split("\n")[0]);
console.log(Symbol.keyFor(Symbol.for("nodejs.util.inspect.custom")));
