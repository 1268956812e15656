// Type conversions and the tests that go with them.

/** @kind Boolean */
declare class JsBoolean extends Slots {
  $booleanData: boolean;
  constructor(prototype: JsObject | null, value: boolean);
}

/** @kind Number */
declare class JsNumber extends Slots {
  $numberData: number;
  constructor(prototype: JsObject | null, value: number);
}

/** @kind String */
declare class JsString extends Slots {
  $stringData: string;
  constructor(prototype: JsObject | null, value: string);
}

/** @kind Symbol */
declare class JsSymbol extends Slots {
  $symbolData: symbol;
  constructor(prototype: JsObject | null, value: symbol);
}

/** @kind BigInt */
declare class JsBigInt extends Slots {
  $bigIntData: bigint;
  constructor(prototype: JsObject | null, value: bigint);
}

const MAX_SAFE_INTEGER = 9007199254740991;

/** `hint` is `"default"`, `"number"` or `"string"`. */
function toPrimitive(value: unknown, hint: string): Primitive {
  if (!$isObject(value)) return value as Primitive;
  const method = value[symbolToPrimitive];
  if (method === undefined || method === null) return ordinaryToPrimitive(value, hint);
  const result = $call(requireCallable(method), value, hint);
  if ($isObject(result)) throwNoPrimitive();
  return result as Primitive;
}

function ordinaryToPrimitive(object: JsObject, hint: string): Primitive {
  for (let attempt = 0; attempt < 2; attempt++) {
    const method: unknown = (attempt === 0) === (hint === "string") ? object.toString : object.valueOf;
    if (!$isCallable(method)) continue;
    const result = $call(method, object);
    if (!$isObject(result)) return result as Primitive;
  }
  throwNoPrimitive();
}

function throwNoPrimitive(): never {
  throwTypeError("Cannot convert object to primitive value");
}

function toNumber(value: unknown): number {
  if (typeof value === "number") return value;
  if (typeof value === "string") return stringToNumber(value);
  if ($isObject(value)) return toNumber(toPrimitive(value, "number"));
  if (typeof value === "symbol") throwTypeError("Cannot convert a Symbol value to a number");
  if (typeof value === "bigint") throwTypeError("Cannot convert a BigInt value to a number");
  return plainNumber(value);
}

/** For a Number, a Boolean, `undefined` or `null`. */
function plainNumber(value: unknown): number {
  if (typeof value === "number") return value;
  return value === undefined ? NaN : value === true ? 1 : 0;
}

function toNumeric(value: unknown): number | bigint {
  if (typeof value === "number") return value;
  const primitive = toPrimitive(value, "number");
  return typeof primitive === "bigint" ? primitive : toNumber(primitive);
}

function toString(value: unknown): string {
  if (typeof value === "string") return value;
  const primitive = $isObject(value) ? toPrimitive(value, "string") : value;
  if (typeof primitive === "symbol") throwTypeError("Cannot convert a Symbol value to a string");
  return primitiveToString(primitive);
}

/**
 * For any primitive but a symbol.
 * @inline
 */
function primitiveToString(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return numberToString(value);
  if (inline_has_bigint() && typeof value === "bigint") return bigIntToString(value, 10);
  return value === undefined ? "undefined" : value === null ? "null" : value === true ? "true" : "false";
}

function toPropertyKey(value: unknown): Key {
  if (typeof value === "string" || typeof value === "number" || typeof value === "symbol") return value;
  const primitive = toPrimitive(value, "string");
  return typeof primitive === "symbol" ? primitive : toString(primitive);
}

/** A key as programs see it. */
function keyToValue(key: Key): string | symbol {
  return typeof key === "number" ? numberToString(key) : key;
}

function toBigInt(value: unknown): bigint {
  const primitive = toPrimitive(value, "number");
  if (typeof primitive === "bigint") return primitive;
  if (typeof primitive !== "string" && typeof primitive !== "boolean") {
    throwTypeError("Cannot convert " + describe(primitive) + " to a BigInt");
  }
  const result = stringToBigInt(typeof primitive === "string" ? primitive : primitive ? "1" : "0");
  if (result === undefined) throwSyntaxError("Cannot convert " + describe(primitive) + " to a BigInt");
  return result;
}

/** @inline */
function toObject(value: unknown): JsObject {
  return $isObject(value) ? value : wrapPrimitive(value);
}

function wrapPrimitive(value: unknown): JsObject {
  if (typeof value === "string") return new JsString(StringPrototype, value);
  if (typeof value === "number") return new JsNumber(NumberPrototype, value);
  if (typeof value === "boolean") return new JsBoolean(BooleanPrototype, value);
  if (typeof value === "symbol") return new JsSymbol(SymbolPrototype, value);
  if (inline_has_bigint() && typeof value === "bigint") return new JsBigInt(BigIntPrototype, value);
  throwNullishObject();
}

function throwNullishObject(): never {
  throwTypeError("Cannot convert undefined or null to object");
}

/** @inline */
function requireObjectCoercible(value: unknown): unknown {
  if (value === undefined || value === null) throwNullishObject();
  return value;
}

/** @inline */
function requireCallable(value: unknown): JsFunction {
  if (!$isCallable(value)) throwNotCallable(describeWithType(value));
  return value;
}

/** @inline */
function toIntegerOrInfinity(value: unknown): number {
  if (typeof value === "number" && (value | 0) === value) return value | 0;
  const number = toNumber(value);
  // Adding zero turns `-0` into `0`.
  return number === number ? $compact($math("trunc", number) + 0) : 0;
}

/** @inline */
function toLength(value: unknown): int {
  if (typeof value === "number" && (value & 0x7fffffff) === value) return value & 0x7fffffff;
  const number = toNumber(value);
  if (!(number >= 1)) return 0;
  return number < MAX_SAFE_INTEGER ? ($compact($math("trunc", number)) as int) : MAX_SAFE_INTEGER;
}

function toIndex(value: unknown, message?: string): int {
  if (typeof value === "number" && (value & 0x7fffffff) === value) return value & 0x7fffffff;
  const index = toIntegerOrInfinity(value);
  if (index < 0 || index > MAX_SAFE_INTEGER) throwRangeError(message ?? "Invalid index");
  return index as int;
}

/**
 * A position from zero to `length`, counted from the end if it is negative. `undefined` gives `fallback`.
 * @inline
 */
function relativeIndex(value: unknown, length: int, fallback: int): int {
  if (value === undefined) return fallback;
  const index = toIntegerOrInfinity(value);
  if (index >= 0) return index < length ? (index as int) : length;
  return index + length > 0 ? ($compact(index + length) as int) : 0;
}

/** @inline */
function sameValue(left: unknown, right: unknown): boolean {
  return same_value(left, right);
}

/** @inline */
function sameValueZero(left: unknown, right: unknown): boolean {
  return same_value_zero(left, right);
}

function typeOf(value: unknown): string {
  if (typeof value === "string") return "string";
  if (typeof value === "number") return "number";
  if ($isObject(value)) return $isCallable(value) ? "function" : "object";
  if (value === undefined) return "undefined";
  if (value === null) return "object";
  return typeof value === "boolean" ? "boolean" : typeof value === "symbol" ? "symbol" : "bigint";
}
