// `node:util` apart from inspection, `node:string_decoder` and `Console`.
import { Console } from "node:console";
import fs from "node:fs";
import { StringDecoder } from "node:string_decoder";
import util, { callbackify, isDeepStrictEqual, parseArgs, promisify, styleText, types } from "node:util";
import { isDate } from "util/types";

function attempt(action) {
  try {
    return JSON.stringify(action());
  } catch (error) {
    return `${error.name} ${error.code}: ${error.message.slice(0, 200)}`;
  }
}
const show = (...actions) => actions.forEach((action) => console.log(attempt(action)));

function divide(a, b, done) {
  done(b === 0 && new Error("by zero"), (a / b) * (this?.scale ?? 1));
}
const promised = promisify(divide);
console.log(promised.name, promised.length, promisify(promised) === promised, await promised.call({ scale: 2 }, 6, 3));
await promised(1, 0).catch((error) => console.log(error.message));
console.log(await promisify(Object.assign(() => {}, { [promisify.custom]: async () => "custom" }))());
console.log(await promisify(fs.write)(1, Buffer.from("written\n")), Object.keys(await promisify(fs.writev)(1, [Buffer.of(10)])));
const settle = callbackify(async function settle(value) {
  if (value !== "fine") throw value;
  return value;
});
console.log(settle.name, settle.length);
for (const value of ["fine", "thrown", 0]) {
  await new Promise((done) => settle(value, (error, result) => done(console.log(error?.code ?? error, error?.reason, result))));
}

function Parent() {}
function Child() {}
util.inherits(Child, Parent);
process.noDeprecation = true;
const Old = util.deprecate(Parent, "old", "CODE");
console.log(new Child() instanceof Parent, Child.super_, new Old() instanceof Parent, util.debuglog("quiet").enabled);

show(
  () => promisify(1),
  () => settle("no callback"),
  () => util.inherits(Child, {}),
  () => [util.getSystemErrorName(-2), util.getSystemErrorMessage(-13), util.toUSVString("\ud800")],
  () => styleText(["red", "bold", "none"], "a\x1b[39mb\x1b[22mc\x1b[39m", { validateStream: false }),
  () => ["#0f8", "#102030", "bgCyanBright", "grey"].map((name) => styleText(name, "x", { validateStream: false })),
  () => styleText("red", "not a terminal"),
  () => styleText("nope", "x"),
  () => ["\x1b[38:2:1ma\x1b[?25l", "\x1b]8;;link\x1b\\a\x9b1m", "\x1b[12345m", "\x1b[1;b", "\x1b]0;x"].map(util.stripVTControlCharacters),
);

const VALUES = [new Date(), /a/, new Map(), new Set().keys(), new Float32Array(), Object(1n), Promise.resolve(), new Proxy({}, {})];
VALUES.push(async function* () {}, (async () => {}).bind(), (function* () {})(), new TypeError(), (function () { return arguments; })());
for (const value of VALUES) console.log(Object.keys(types).filter((name) => types[name](value)).join());
console.log(isDate === types.isDate);

const loop = (length) => {
  const first = {};
  let last = first;
  for (let i = 1; i < length; i++) last = last.next = {};
  return (last.next = first);
};
const KEY = Symbol("key");
const MAKERS = [
  () => NaN, () => 0, () => -0, () => "0", () => Object(0), () => ({}), () => Object.create(null), () => new Child(),
  () => ({ a: undefined }), () => ({ [KEY]: 1 }), () => [], () => [undefined], () => [,], () => Object.assign([], { a: 1 }),
  () => [1, , { a: 2 }], () => new Date(0), () => new Date(NaN), () => /a/g, () => /a/i, () => new Error("a"),
  () => new Error("a", { cause: [1] }), () => Uint8Array.of(1), () => Buffer.of(1), () => Float64Array.of(-0),
  () => Float64Array.of(0), () => new ArrayBuffer(1), () => new Set([{ a: 1 }, { a: 1 }, 2]), () => new Set([{ a: 1 }, {}, 2]),
  () => new Set([2, { a: 1 }, { a: 1 }]), () => new Map([[[1], "a"], [[1], "b"]]), () => new Map([[[1], "b"], [[1], "a"]]),
  () => new Map([[1, []]]), () => new WeakSet(), () => new URL("a:b"), () => new URL("a:c"), () => loop(1), () => loop(2),
  () => new Proxy([undefined], {}), () => () => {},
];
const equalPairs = (skipsPrototypes) =>
  MAKERS.map((a) => MAKERS.flatMap((b, index) => (isDeepStrictEqual(a(), b(), skipsPrototypes) ? [index] : [])).join("=")).join(" ");
console.log(equalPairs(false));
console.log(equalPairs(true));

const options = {
  verbose: { type: "boolean", short: "v", multiple: true },
  out: { type: "string", short: "o" },
  colour: { type: "boolean", default: true },
};
for (const line of ["-vvofile a -- -b", "--out=x=y --no-colour -vo next -", "--out", "-o -v", "--colour=1", "--what", "--no-out"]) {
  show(() => parseArgs({ args: line.split(" "), options, allowPositionals: true, allowNegative: true, tokens: true }));
}
show(
  () => parseArgs({ args: ["-xy", "--z=1", "--__proto__", "p", "--out"], options, strict: false }),
  () => parseArgs({ args: ["p"] }),
  () => parseArgs({ options: { a: { type: "number" } } }),
  () => parseArgs({ options: { a: { type: "string", short: "ab" } } }),
  () => parseArgs({ options: { a: { type: "string", multiple: true, default: [1] } } }),
  () => parseArgs(),
);

for (const encoding of ["utf8", "utf-16le", "base64", "base64url", "hex", "latin1"]) {
  const decoder = new StringDecoder(encoding);
  const bytes = Buffer.from("a€😀", encoding === "utf-16le" ? encoding : "utf8");
  const size = encoding === "utf-16le" ? 2 : 1;
  const chunks = Array.from({ length: 8 / size }, (_, i) => bytes.subarray(i * size, (i + 1) * size));
  show(() => [decoder.encoding, ...chunks.map((chunk) => decoder.write(chunk)), decoder.end(bytes.subarray(0, 3))]);
}
function Derived() {
  StringDecoder.call(this, "ucs2");
}
util.inherits(Derived, StringDecoder);
show(() => new Derived().end(Buffer.of(65, 0)), () => new StringDecoder("x"), () => new StringDecoder().write(1));

const lines = [];
const sink = (name) => ({ write: (text) => lines.push(`${name} ${text}`) });
const own = new Console({ stdout: sink("out"), stderr: sink("err"), groupIndentation: 3, ignoreErrors: false, inspectOptions: { depth: 0 } });
const { warn, time, timeEnd } = own;
own.group("title");
own.log("%s", "a\nb", { a: {} });
own.count();
own.groupEnd();
warn("warned");
own.assert(false, "%d", 1);
own.trace("here");
time("t");
timeEnd("t");
console.log(lines.map((line) => line.replace(/\n +at [^]*/, " at…").replace(/[\d.]+m?s\n/, "some time")), console.Console === Console);
show(() => new Console({}));
