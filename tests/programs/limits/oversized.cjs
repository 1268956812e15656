// A string, array, buffer or BigInt that would be too large is a RangeError, at once and before any memory is taken.
function refused(name, ...makers) {
  const outcomes = makers.map((make) => {
    try {
      return typeof make();
    } catch (error) {
      return error.name;
    }
  });
  console.log(name, ...outcomes);
}

// A rope, which takes no memory until it is read.
let half = "0123456789abcdefg";
for (let i = 0; i < 24; i++) half += half;
const HUGE = [2 ** 29, 2 ** 31, 2 ** 32, 2 ** 32 + 1, 2 ** 53 - 1];
const each = (sizes, make) => sizes.map((size) => () => make(size));

refused("concatenation", () => half + half, () => `${half}-${half}`, () => half.concat(half, half), () => "" + [half, half]);
refused("doubling", () => { for (let text = "€"; ; ) text += text; });
refused("raw", () => String.raw({ raw: [half, half] }, 1), () => half.anchor("a") + half);
refused("repeat", ...each([...HUGE, Infinity], (size) => "a".repeat(size)), () => "ab".repeat(2 ** 31), () => half.repeat(16));
refused("pad", ...each(HUGE, (size) => "a".padStart(size)), ...each(HUGE, (size) => "€".padEnd(size, "xy")));
refused("join", () => Array(17).fill(half).join(""), () => Array(17).join(half), () => [{}, {}, {}].join(half));
refused("sparse join", () => Array(2 ** 32 - 1).join("x"), () => new Uint8Array(17).join(half));
refused("sparse JSON", () => JSON.stringify(Array(2 ** 32 - 1)));

const longest = () => Array(2 ** 32 - 1);
refused("length", ...each([-1, 0.5, 2 ** 32, 2 ** 53], Array), ...each([-1, 2 ** 32, NaN], (size) => ([].length = size)));
refused("growth", () => longest().push(1), () => longest().push(1, 2), () => longest().splice(2 ** 32 - 2, 0, 1, 2));
refused("from", ...each([2 ** 32, 2 ** 53], (length) => Array.from({ length })));
const endless = { length: 2 ** 32 };
const { toReversed, toSorted, toSpliced, slice, map } = Array.prototype;
refused("copies", ...each([toReversed, toSorted, toSpliced, slice], (method) => method.call(endless)), () => map.call(endless, String));

const VAST = [2 ** 50, 2 ** 50 + 8, 2 ** 53, -1];
refused("ArrayBuffer", ...each(VAST, (size) => new ArrayBuffer(size)));
refused("maxByteLength", ...each(VAST, (maxByteLength) => new ArrayBuffer(0, { maxByteLength })));
refused("resize", ...each([17, 2 ** 32 + 1, ...VAST], (size) => new ArrayBuffer(0, { maxByteLength: 16 }).resize(size)));
refused("transfer", ...each(VAST, (size) => new ArrayBuffer(8).transfer(size)));
refused("typed", ...each(VAST, (size) => new Float64Array(size)), () => new Int32Array({ length: 2 ** 50 }), () => Uint8Array.from({ length: 2 ** 50 }));
const WRAPPING = [2 ** 29, 2 ** 32, 2 ** 32 + 8];
refused("view length", ...each(WRAPPING, (size) => new Float64Array(new ArrayBuffer(64), 0, size)));
refused("view offset", ...each(WRAPPING, (offset) => new Uint8Array(new ArrayBuffer(64), offset)));
refused("DataView", ...each(WRAPPING, (size) => new DataView(new ArrayBuffer(64), 0, size)), ...each(WRAPPING, (at) => new DataView(new ArrayBuffer(64)).getInt8(at)));
refused("set", ...each(WRAPPING, (offset) => new Uint8Array(64).set([1], offset)), () => new Uint8Array(64).set({ length: 2 ** 32 + 1 }));
refused("Buffer", ...each(VAST, Buffer.alloc), ...each(VAST, Buffer.allocUnsafe), () => Buffer.from({ length: 2 ** 50 }), () => Buffer.concat([Buffer.alloc(1)], 2 ** 50));

const BITS = [2n ** 31n, 2n ** 32n, 2n ** 32n + 1n, 2n ** 64n, 2n ** 64n + 1n];
refused("shift", ...each(BITS, (bits) => 1n << bits), ...each(BITS, (bits) => -5n >> -bits));
refused("power", ...each(BITS, (count) => 2n ** count), ...each(BITS, (count) => (-10n) ** count));
refused("asUintN", ...each([2 ** 31, 2 ** 32, 2 ** 32 + 1, 2 ** 53], (bits) => BigInt.asUintN(bits, -1n)));
console.log(0n << 2n ** 64n, 1n ** (2n ** 64n), -5n >> 2n ** 64n, BigInt.asIntN(2 ** 32 + 1, -5n), "".repeat(2 ** 53 - 1));

// A long text is converted in pieces, which must not hide the context of a final sigma.
const greek = "aΣ. a'Σb Σ aaΣ' é".repeat(2000);
console.log(greek.toLowerCase() === "aς. a'σb σ aaς' é".repeat(2000));
