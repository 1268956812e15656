// Buffer: every way of making one, the encodings, the methods and their errors.
import * as exported from "node:buffer";
import { Buffer as Imported, isAscii, isUtf8, transcode } from "buffer";

function attempt(action) {
  try {
    return action();
  } catch (error) {
    return `${error.name} ${error.code}: ${error.message}`;
  }
}
const show = (...actions) => actions.forEach((action) => console.log(attempt(action)));
const sample = () => Buffer.from("abcdefgh");

let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (list) => list[random(list.length)];
/** Prints one hash for many random cases. */
function digest(title, count, action) {
  let hash = 0;
  for (let i = 0; i < count; i++) {
    const text = JSON.stringify(attempt(action), (_, value) => (typeof value === "bigint" ? `${value}n` : value));
    for (let j = 0; j < text.length; j++) hash = (Math.imul(hash, 31) + text.charCodeAt(j)) | 0;
  }
  console.log(title, hash);
}

console.log(Imported === Buffer, exported.constants.MAX_STRING_LENGTH, Object.keys(Buffer).join());
console.log(sample() instanceof Uint8Array, Buffer.isBuffer(sample()), Buffer.isBuffer(new Uint8Array(1)));
console.log(Buffer.prototype.readUint8 === Buffer.prototype.readUInt8, Object.prototype.toString.call(sample()));
console.log(sample().map((byte) => byte + 1), sample().filter((byte) => byte & 1), [...sample().subarray(-2)]);
console.log({ nested: [sample()] }, Buffer.alloc(51), Buffer.alloc(0), JSON.stringify(sample()), `${sample()}`);

show(
  () => Buffer.from([257, -1, "3", 1.9]),
  () => Buffer.from(Uint16Array.of(258, 3)),
  () => Buffer.from({ length: 2, 0: 7 }),
  () => Buffer.from(new String("é")),
  () => Buffer.from({ [Symbol.toPrimitive]: () => "6162" }, "hex"),
  () => Buffer.from(sample().toJSON()),
  () => Buffer.from(Uint8Array.of(1, 2, 3, 4).buffer, 1, 2),
  () => Buffer.from(new DataView(new ArrayBuffer(2))),
  () => Buffer.of(1, 2),
  () => Buffer.copyBytesFrom(Uint16Array.of(1, 2, 3), 1, 1),
  () => Buffer.concat([sample(), Uint8Array.of(1)], 11),
  () => Buffer.concat([sample(), sample()], 3),
  () => Buffer.alloc(5, "é"),
  () => Buffer.alloc(2.5, 511),
  () => Buffer.from(1),
  () => Buffer.from(),
  () => Buffer.from(Object.create(null)),
  () => Buffer.from(function named() {}),
  () => Buffer.from("a", "x"),
  () => Buffer.from(new ArrayBuffer(2), 3),
  () => Buffer.from(new ArrayBuffer(2), 1, 3),
  () => Buffer.alloc(-1),
  () => Buffer.alloc("it's a rather long piece of text"),
  () => Buffer.alloc(2, "zz", "hex"),
  () => Buffer.alloc(2, "a", 1),
  () => Buffer.alloc(2, Buffer.alloc(0)),
  () => Buffer.concat(1n),
  () => Buffer.concat([Symbol("s")]),
  () => Buffer.concat([sample()], 1.5),
  () => Buffer.byteLength(-0),
  () => Buffer.compare(sample(), null),
  () => ["UTF-8", "binary", "", "x", undefined].map(Buffer.isEncoding),
  () => sample().toString(null),
  () => sample().write(1),
  () => sample().copy(new Uint16Array(2)),
  () => sample().indexOf({}),
  () => sample().swap16().swap32().swap64(),
  () => Buffer.from("abcdefghijkl").swap32(),
  () => Buffer.alloc(3).swap16(),
  () => sample().latin1Slice(1, 3) + sample().hexSlice(6),
  () => sample().utf8Slice(0, 9),
  () => sample().utf8Write("a", 9),
  () => sample().writeBigInt64LE(2n ** 63n),
  () => sample().writeBigUInt64LE(1),
  () => [isUtf8(Buffer.from("é")), isUtf8(Uint8Array.of(0xc3).buffer), isAscii(sample()), isAscii(Buffer.from("é"))],
  () => [transcode(Buffer.from("é€"), "utf8", "latin1"), transcode(Buffer.from("é€"), "utf8", "ucs2")],
  () => transcode(sample(), "hex", "utf8"),
);

const shared = sample();
shared.slice(1, 3).fill(0);
console.log(shared);
try {
  Buffer.from("a", "x");
} catch (error) {
  console.log(String(error), error.stack.split("\n")[0], error instanceof TypeError, error.constructor.name, { ...error });
}

const ENCODINGS = ["utf8", "UTF-8", "utf16le", "latin1", "ascii", "hex", "base64", "base64url"];
const PIECES = ["a", "Zm9v", "plain words", "0f", "A", "-_+/", " ", "é", "ÿ", "€", "😀", "\ud800", "\udc00", "\0", "\n"];
const BYTES = [0, 0x41, 0x41, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc2, 0xe0, 0xe2, 0xed, 0xf0, 0xf4, 0xff];
const text = () => Array.from({ length: random(8) }, () => pick(PIECES)).join("") + pick(["", "", "=", "=="]);
const bytes = () => Buffer.from(Array.from({ length: random(14) }, () => pick(BYTES)));
const offset = () => pick([undefined, 0, 0, 1, 2, 3, 5, 8, 9, 40, -1, -3, -40, 1.5, NaN, Infinity, "2", null]);
const small = () => pick([undefined, 0, 1, 2, 3, 4, 7]);
const after = (action, buffer = sample()) => [action(buffer), buffer.toString("hex")];

digest("from", 600, () => Buffer.from(text(), pick(ENCODINGS)).toString("hex"));
digest("byteLength", 300, () => Buffer.byteLength(text(), pick(ENCODINGS)));
digest("toString", 600, () => bytes().toString(pick(ENCODINGS), offset(), offset()));
digest("utf8", 600, () => ((it) => [it.toString(), isUtf8(it)])(Buffer.concat([bytes(), Buffer.from(text())])));
digest("write", 600, () => after((it) => it.write(text(), small(), small(), pick(ENCODINGS))));
digest("write bounds", 200, () => after((it) => it.write(text(), offset(), offset())));
digest("fill", 400, () => after((it) => it.fill(pick([7, 300, "ab", "€", "", sample(), true]), offset(), offset())));
digest("copy", 400, () => after((it) => it.copy(it, offset(), offset(), offset())));
digest("compare", 400, () => bytes().compare(sample(), small(), offset(), small(), small()));
digest("equals", 100, () => ((a, b) => [a.equals(b), Buffer.compare(a, b), a.equals(Buffer.from(a))])(bytes(), bytes()));
digest("subarray", 200, () => sample().subarray(offset(), offset()).toString());
for (const method of ["indexOf", "lastIndexOf", "includes"]) {
  const needle = () => pick(["a", "ab", "", "ba", "z", 98, 354, Buffer.from("ab"), Uint8Array.of(99)]);
  digest(method, 400, () => Buffer.from("abcabaab")[method](needle(), offset()));
  digest(`${method} to an end`, 200, () => Buffer.from("abcabaab")[method](needle(), small(), small()));
  digest(`${method} in UTF-16`, 100, () => Buffer.from("a\u6100\0ab", "ucs2")[method](pick(["a", "b"]), small(), "ucs2"));
}
const NUMBERS = [0, 1, -1, 127, 128, -129, 65535, 2 ** 31, -(2 ** 31), 2 ** 40, -(2 ** 39), -5e9, 1.75, NaN, "7", 2 ** 53];
for (const order of ["LE", "BE"]) {
  const kinds = ["Int8", "UInt8", ...["Int16", "UInt16", "Int32", "Uint32", "Float", "Double"].map((it) => it + order)];
  digest(`read ${order}`, 400, () => bytes()[`read${pick(kinds)}`](offset()));
  digest(`write ${order}`, 600, () => after((it) => it[`write${pick(kinds)}`](pick(NUMBERS), small())));
  const sized = () => pick(["Int", "UInt"]) + order;
  const size = () => pick([1, 2, 3, 4, 5, 6, 6, 7]);
  digest(`read sized ${order}`, 300, () => bytes()[`read${sized()}`](small(), size()));
  digest(`write sized ${order}`, 400, () => after((it) => it[`write${sized()}`](pick(NUMBERS), random(4), size())));
  const big = () => pick(["BigInt64", "BigUInt64"]) + order;
  digest(`read big ${order}`, 100, () => bytes()[`read${big()}`](small()));
  digest(`write big ${order}`, 100, () => after((it) => it[`write${big()}`](pick([1n, -2n, 2n ** 63n, 2n ** 64n]))));
}
