// Values that turn out to be too large only once much memory has been filled. Each line is a RangeError by
// `docs/limits.md`; Node has higher limits for some, and ends the process for others.
const MOST_UNITS = 2 ** 29 - 24;
const MOST_ELEMENTS = 2 ** 27;

function refused(name, make) {
  try {
    console.log(name, typeof make());
  } catch (error) {
    // As in Node, the decoders of bytes have an error of their own.
    console.log(name, error.code === "ERR_STRING_TOO_LONG" ? "RangeError" : error.name);
  }
}

const longest = (unit) => unit.padStart(MOST_UNITS, "a");
const megabyte = "a".repeat(2 ** 20);
const cases = {
  replace: () => megabyte.replace("a", "$'".repeat(4097)),
  replaceAll: () => megabyte.replaceAll("a", megabyte),
  "replace by pattern": () => megabyte.replace(/a/g, "$`"),
  "replace by function": () => megabyte.replace(/a/g, () => megabyte),
  "replaceAll by function": () => megabyte.replaceAll("a", () => megabyte),
  stringify: () => JSON.stringify(Array(4097).fill(megabyte)),
  quote: () => JSON.stringify(longest("a")),
  normalize: () => longest("é").normalize("NFD"),
  toUpperCase: () => longest("ß").toUpperCase(),
  toLowerCase: () => longest("İ").toLowerCase(),
  encodeURIComponent: () => encodeURIComponent("€".repeat(2 ** 26)),
  escape: () => escape("€".repeat(2 ** 27)),
  "RegExp.escape": () => RegExp.escape(" ".repeat(2 ** 27)),
  btoa: () => btoa(longest("a")),
  toHex: () => new Uint8Array(2 ** 28).toHex(),
  toBase64: () => new Uint8Array(2 ** 29).toBase64(),
  "Buffer hex": () => Buffer.alloc(2 ** 28).toString("hex"),
  "Buffer latin1": () => Buffer.alloc(2 ** 29).toString("latin1"),
  "Buffer utf16": () => Buffer.alloc(2 ** 30).toString("utf16le"),
  "Buffer utf8": () => Buffer.alloc(2 ** 30).fill("é", 0, 2).toString(),
  TextDecoder: () => new TextDecoder().decode(new Uint8Array(2 ** 29)),
  "BigInt text": () => (1n << (2n ** 29n)).toString(2),
  "BigInt product": () => (1n << (2n ** 29n)) * (4n << (2n ** 29n)),
  "BigInt power": () => 3n ** 700_000_000n,
  "BigInt sum": () => (1n << (2n ** 30n - 1n)) + (1n << (2n ** 30n - 1n)),
  ArrayBuffer: () => new ArrayBuffer(2 ** 31),
  "typed array": () => new Float64Array(2 ** 29 + 1),
  "Buffer.concat": () => Buffer.concat(Array(4097).fill(Buffer.alloc(2 ** 20))),
  "Array.from": () => Array.from({ length: MOST_ELEMENTS + 1 }),
  fill: () => Array(2 ** 32 - 1).fill(0),
  split: () => longest("a").split(""),
  "sparse concat": () => [1].concat(Array(2 ** 32 - 1)),
  Map() {
    for (let map = new Map(); ; ) map.set(map.size, 0);
  },
  Set() {
    for (let set = new Set(); ; ) set.add(set.size);
  },
  push() {
    for (let list = []; ; ) list.push(0);
  },
  "full array"() {
    const full = [];
    while (full.length < MOST_ELEMENTS) full[full.length] = 0;
    refused("store", () => (full[full.length] = 0));
    refused("define", () => Object.defineProperty(full, full.length, { value: 0 }));
    refused("push two", () => full.push(1, 2));
    refused("unshift", () => full.unshift(1));
    refused("splice", () => full.splice(1, 0, 1));
    refused("concat", () => [1].concat(full));
    refused("spread", () => [1, ...full]);
    return full.toSpliced(0, 0, 1);
  },
};

// A case runs in a process of its own, so that each has the whole heap.
const wanted = process.argv[2];
if (wanted === undefined) console.log(Object.keys(cases).join("\n"));
else refused(wanted, cases[wanted]);
