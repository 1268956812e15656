// `misuse.cjs SEED CALLS FILE [verbose]` calls the built-ins at random, with receivers and arguments of any type.
//
// Conversions, getters and callbacks detach, resize or empty what the call is working on, and other built-ins are
// replaced meanwhile. A call may throw, but no byte outside a buffer may change. FILE is made, for `fs` to use.
// A seed that is a multiple of four first uses up the layouts. Some calls print. The last line is `done`.

const fs = require("node:fs");
const { Console } = require("node:console");
const { StringDecoder } = require("node:string_decoder");
const { EventEmitter } = require("node:events");
const { below, pick } = require("./random.cjs")(Number(process.argv[2]));

const { apply, construct, defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const [calls, file, isVerbose] = process.argv.slice(3);
const descriptor = fs.openSync(file, "w+");
const BYTES = 64;

/** What the present call works on. */
let buffer, array, map, set;
/** How many more times its arguments may answer, which ends a loop that they would keep going. */
let patience;
const results = [{}];

const SABOTAGES = [
  () => buffer.transfer(),
  () => buffer.resize(below(BYTES / 2)),
  () => buffer.resize(0),
  () => buffer.resize(4 * BYTES),
  () => (array.length = below(3)),
  () => array.splice(0, 30),
  () => (array[5000] = 1),
  () => Object.freeze(array),
  () => (map.clear(), set.clear()),
];

function sabotage(answer) {
  if (patience-- < 0) throw new Error("enough");
  try {
    pick(SABOTAGES)();
  } catch {
    // The buffer is detached, or the array frozen.
  }
  return answer();
}

const number = () => (below(8) ? below(BYTES) : pick([-1, -70, 0.5, NaN, Infinity, 2 ** 31, 2 ** 32 + 1, 2 ** 53]));
const TEXTS = ["", "a", "utf8", "hex", "utf16le", "base64", "length", "0", "%s %o", "é\ud800", "file:///a/b?c=d"];
const text = () => (below(12) ? pick(TEXTS) : "ab".repeat(40));
const primitive = () => pick([number, number, text, () => pick([undefined, null, true, 5n, Symbol.iterator])])();
const view = () => new (pick([Uint8Array, Int16Array, Float64Array, BigInt64Array, DataView]))(buffer, 8 * below(3));
const bytes = () => Buffer.from(buffer, 0, below(2) ? BYTES : undefined);
const converter = (answer) => ({ [Symbol.toPrimitive]: () => sabotage(answer) });
const TRAPS = {
  get: (_, key) => sabotage(key === "length" ? () => below(9) : anything),
  getPrototypeOf: (target) => sabotage(() => getPrototypeOf(target)),
};

function callback() {
  return function () {
    return sabotage(anything);
  };
}

/** Gives an object a species, or a getter among its elements. */
function trapped(object) {
  const get = () => sabotage(below(2) ? anything : () => ({ [Symbol.species]: callback() }));
  defineProperty(object, pick(["constructor", "1", "length", "exec"]), { get, configurable: true });
  return object;
}

const RECEIVERS = [
  view,
  view,
  bytes,
  text,
  callback,
  () => buffer,
  () => array,
  () => map,
  () => set,
  () => pick([array, map, set]).values(),
  () => pick([/(?<a>a)|b/dg, /./uy]),
  () => new Date(0),
  () => new Error("message", { cause: array }),
  () => new (pick([WeakMap, WeakSet, TextEncoder, EventEmitter, EventTarget, DisposableStack]))(),
  () => new TextDecoder(pick(["utf-8", "utf-16le", "utf-16be", "latin1"])),
  () => new StringDecoder(pick(["utf8", "utf16le", "base64"])),
  () => pick([new URL("http://a/b?c=d"), new URLSearchParams("a=b&c=d")]),
  () => new Console({ write() {} }),
  () => pick(results),
];
const ARGUMENTS = [
  number,
  primitive,
  () => converter(number),
  () => converter(number),
  () => converter(primitive),
  callback,
  () => new Proxy(pick([{}, array, callback()]), TRAPS),
  () => trapped(pick([view, () => array, () => /a/g])()),
  () => [anything(), anything()],
  () => pick([view, bytes])(),
  () => pick(RECEIVERS)(),
];

function anything() {
  return pick(ARGUMENTS)();
}

/** Every method, getter and setter that these objects lead to. */
function survey(roots) {
  const [seen, found] = [new Map(Object.entries(roots).map(([name, root]) => [root, name])), []];
  for (const [holder, path] of seen) {
    const note = (value, name) => Object(value) === value && !seen.has(value) && seen.set(value, name);
    note(getPrototypeOf(holder), `${path}.__proto__`);
    for (const key of ownKeys(holder)) {
      const [name, { value, get, set: setter }] = [`${path}.${String(key)}`, getOwnPropertyDescriptor(holder, key)];
      const callees = [value, get, setter].filter((callee) => typeof callee === "function");
      found.push(...callees.map((callee) => ({ name, holder, key, callee })));
      note(value, name);
    }
  }
  return [seen, found];
}

const withDescriptor = (operation, first) => (...rest) => operation(first, ...rest);
/** A position may be huge, and no file should be. */
const atCursor = (operation) => (data, offset, length) => operation(descriptor, data, offset, length, null);
const [builtins, targets] = survey({
  values: { Object, String, Number, BigInt, Symbol, RegExp, Date, JSON, Math, Error, AggregateError },
  collections: { Array, Map, Set, WeakMap, WeakSet, WeakRef, ArrayBuffer, DataView, Uint8Array, Float64Array },
  control: { Iterator, DisposableStack, Proxy, Reflect, EventTarget, DOMException },
  web: { TextEncoder, TextDecoder, URL, URLSearchParams, structuredClone, atob, btoa, crypto },
  node: { Console, StringDecoder, EventEmitter },
  iterators: [[].values(), new Map().values(), new Set().values(), "".matchAll(/a/g), [].values().drop(0)],
  buffer: require("node:buffer"),
  assert: require("node:assert"),
  path: require("node:path"),
  querystring: require("node:querystring"),
  url: require("node:url"),
  util: require("node:util"),
  io: {
    read: withDescriptor(fs.readSync, descriptor),
    readv: withDescriptor(fs.readvSync, descriptor),
    write: (data, ...rest) => ArrayBuffer.isView(data) && atCursor(fs.writeSync)(data, ...rest),
    writeFile: withDescriptor(fs.writeFileSync, file),
    javyRead: withDescriptor(Javy.IO.readSync, 0),
    javyWrite: withDescriptor(Javy.IO.writeSync, 2),
  },
});
const replaceable = targets.filter(({ name, holder, key, callee }) => {
  return /\.(String|Array|RegExp|Buffer)\./.test(name) && getOwnPropertyDescriptor(holder, key).value === callee;
});

/** Mostly one that the method is meant for. */
function receiverFor({ holder }) {
  for (let attempt = below(8) ? 0 : 40; attempt < 40; attempt++) {
    const receiver = pick(RECEIVERS)();
    if (Object.prototype.isPrototypeOf.call(holder, Object(receiver))) return receiver;
  }
  return below(2) ? anything() : undefined;
}

/** Changes what the built-ins inherit or call, and gives a function that undoes that. */
function interfere() {
  const lie = () => sabotage(anything);
  const { holder, key } = below(2) ? pick(replaceable) : { holder: Array.prototype, key: below(3) };
  const before = getOwnPropertyDescriptor(holder, key);
  function leak() {
    array = this;
    return lie();
  }
  defineProperty(holder, key, before ? { value: lie } : { get: leak, set: leak, configurable: true });
  return () => (before ? defineProperty(holder, key, before) : deleteProperty(holder, key));
}

function attempt(target) {
  const [receiver, args] = [receiverFor(target), Array.from({ length: below(5) }, anything)];
  // A failed assertion compares lines until they end, which those from a replaced `split` may never do.
  const undo = below(4) === 0 && !target.name.startsWith("assert") ? interfere() : () => {};
  try {
    return below(8) ? apply(target.callee, receiver, args) : construct(target.callee, args);
  } catch (error) {
    return error;
  } finally {
    undo();
  }
}

/** It is used again, unless it is a built-in, or may be so large that a call with it would not end. */
function keep(result) {
  if (typeof result === "string" && result.length < 1e6) result.toWellFormed().indexOf("\0");
  if (Object(result) !== result || builtins.has(result) || result instanceof Promise) return;
  if (!(getOwnPropertyDescriptor(result, "length")?.value > 1e4)) results[below(results.length + 1) % 16] = result;
}

function isUntouched(before, after) {
  if (!before.every((byte) => byte === 1) || !after.every((byte) => byte === 1)) return false;
  // The call may have given it another prototype.
  const own = (key) => Reflect.get(ArrayBuffer.prototype, key, buffer);
  if (own("detached")) return true;
  const length = own("byteLength");
  apply(own("resize"), buffer, [4 * BYTES]);
  return new Uint8Array(buffer, length).every((byte) => byte === 0);
}

/** Each such class takes a layout for good. When none is left, the built-ins' own objects become dictionaries. */
function useUpLayouts() {
  for (let n = 0; n < 150_000; n++) {
    new (class {
      #field;
      read = () => this.#field;
    })().read();
  }
}

if (process.argv[2] % 4 === 0) useUpLayouts();
for (let call = 0; call < Number(calls); call++) {
  const target = pick(targets);
  if (isVerbose) fs.writeSync(1, `${call} ${target.name}\n`);
  const before = new Uint8Array(16).fill(1);
  buffer = new ArrayBuffer(BYTES, { maxByteLength: 4 * BYTES });
  const after = new Uint8Array(16).fill(1);
  new Uint8Array(buffer).fill(0x61);
  array = Array.from({ length: 40 }, (_, index) => (index % 3 ? index : [index]));
  [map, set, patience] = [new Map(array.slice(0, 6).entries()), new Set(array.slice(0, 6)), 30];
  try {
    keep(attempt(target));
  } catch {
    // An earlier result was a proxy that has been revoked, or the like.
  }
  if (!isUntouched(before, after)) throw new Error(`call ${call}, of ${target.name}, wrote outside its buffer`);
}
if (targets.length < 800) throw new Error(`only ${targets.length} functions were found`);
fs.writeSync(1, "done\n");
// Some of the calls have left tasks that would throw.
process.exit(0);
