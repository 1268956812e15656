import { StringDecoder } from "node:string_decoder";
import { measure, numbers, sum, words } from "../lib/cases.js";

const ascii = (n) => words(n / 5).join(" ");
const mixed = (n) => words(n / 10).join(" é€ ");
const withText = (make, work) => (n) => {
  const text = make(n);
  const bytes = Buffer.from(text);
  return () => work(text, bytes);
};
const withBytes = (work) => (n) => {
  const bytes = Buffer.from(numbers(n));
  return () => work(bytes, n);
};
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

await measure({
  "encode ASCII": withText(ascii, (text) => encoder.encode(text).length),
  "encode mixed": withText(mixed, (text) => encoder.encode(text).length),
  "decode ASCII": withText(ascii, (_, bytes) => decoder.decode(bytes).length),
  "decode mixed": withText(mixed, (_, bytes) => decoder.decode(bytes).length),
  "byteLength": withText(mixed, (text) => Buffer.byteLength(text)),
  "StringDecoder": withText(mixed, (_, bytes) => {
    const chunks = new StringDecoder("utf8");
    return (chunks.write(bytes.subarray(0, 101)) + chunks.end(bytes.subarray(101))).length;
  }),
  "short texts": (n) => {
    const texts = words(n / 10);
    return sum(n / 10, (i) => Buffer.from(texts[i]).toString().length);
  },
  "hex": withBytes((bytes) => Buffer.from(bytes.toString("hex"), "hex").length),
  "base64": withBytes((bytes) => Buffer.from(bytes.toString("base64"), "base64").length),
  "atob and btoa": withText(ascii, (text) => atob(btoa(text)).length),
  "UTF-16": withText(mixed, (text) => Buffer.from(text, "utf16le").toString("utf16le").length),
  "concat and equals": withBytes((bytes) => Buffer.concat([bytes.subarray(0, 9), bytes.subarray(9)]).equals(bytes)),
  "indexOf": withText(ascii, (_, bytes) => bytes.indexOf("\r\n") + bytes.indexOf(0)),
  "fill and swap": withBytes((bytes) => bytes.fill("abc").swap32()[1]),
  "read and write": withBytes((bytes, n) => {
    let total = 0;
    for (let i = 0; i + 8 <= n; i += 8) total ^= bytes.readUInt32BE(i) + bytes.writeInt16LE(i & 255, i + 4);
    return total;
  }),
});
