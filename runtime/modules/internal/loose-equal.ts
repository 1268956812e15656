// The comparison of `assert.deepEqual`: primitives by `==`, and objects by their enumerable own properties.

const tagOf = (value: unknown): string => Object.prototype.toString.call(value);
const BOXES = [Number, String, Boolean, BigInt, Symbol, Date];

export function isLooselyEqual(a: unknown, b: unknown): boolean {
  // oxlint-disable-next-line eqeqeq
  return a == b || (Number.isNaN(a) && Number.isNaN(b));
}

/** Whether each item has a partner of its own among the others. */
function pairOff<T>(items: T[], others: T[], same: (a: T, b: T) => boolean): boolean {
  if (items.length !== others.length) return false;
  return items.every((item) => {
    const index = others.findIndex((other) => same(item, other));
    return index >= 0 && others.splice(index, 1);
  });
}

function haveSameContents(a: any, b: any, same: (a: unknown, b: unknown) => boolean): boolean {
  if (Array.isArray(a)) return a.length === b.length;
  if (a instanceof RegExp) return String(a) === String(b) && a.lastIndex === b.lastIndex;
  if (a instanceof Error) return a.name === b.name && a.message === b.message && same(a.cause, b.cause);
  if (a instanceof Set) return pairOff([...a.difference(b)], [...b.difference(a)], same);
  if (a instanceof Map) {
    const unmatched = (own: Map<unknown, unknown>, other: Map<unknown, unknown>): unknown[] =>
      [...own].filter(([key, value]) => !other.has(key) || !same(value, other.get(key)));
    return pairOff(unmatched(a, b), unmatched(b, a), same);
  }
  if (a instanceof ArrayBuffer) return same(new Uint8Array(a), new Uint8Array(b));
  if (a instanceof DataView)
    return same(
      new Uint8Array(a.buffer, a.byteOffset, a.byteLength),
      new Uint8Array(b.buffer, b.byteOffset, b.byteLength),
    );
  if (a instanceof WeakMap || a instanceof WeakSet || a instanceof Promise) return false;
  if (tagOf(a) === "[object URL]") return a.href === b.href;
  return !BOXES.some((box) => a instanceof box) || Object.is(a.valueOf(), b.valueOf());
}

export function isLooselyDeepEqual(actual: unknown, expected: unknown): boolean {
  /** The pairs that are being compared. Meeting one again closes a cycle. */
  const open = new Map<object, object[]>();

  function same(a: any, b: any): boolean {
    const [isObject, isOtherObject] = [a, b].map((value) => typeof value === "object" && value !== null);
    if (!isObject || !isOtherObject) return isObject === isOtherObject && isLooselyEqual(a, b);
    if (a === b || open.get(a)?.includes(b)) return true;
    const keys = Object.keys(a);
    if (tagOf(a) !== tagOf(b) || keys.length !== Object.keys(b).length) return false;
    const partners = open.get(a) ?? [];
    open.set(a, [...partners, b]);
    const hasSame = (key: string): boolean =>
      Object.prototype.propertyIsEnumerable.call(b, key) && same(a[key], b[key]);
    const isSame = haveSameContents(a, b, same) && keys.every(hasSame);
    open.set(a, partners);
    return isSame;
  }

  return same(actual, expected);
}
