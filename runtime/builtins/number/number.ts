// `Number` and its prototype.

// These five take finite Numbers only.
/** @pure */
declare function number_to_radix(value: number, radix: i32): string;
/** @pure */
declare function number_to_fixed(value: number, fractionDigits: i32): string;
/**
 * With -1, as many digits as it takes.
 * @pure
 */
declare function number_to_exponential(value: number, fractionDigits: i32): string;
/** @pure */
declare function number_to_precision(value: number, precision: i32): string;
/** @pure */
declare function number_to_grouped(value: number): string;

const NumberPrototype = $object(ObjectPrototype, "Number", 0);

const NumberConstructor = $constructor(
  "Number",
  1,
  NumberPrototype,
  /** @inline */
  function (value: unknown): unknown {
    const numeric = $argumentCount() === 0 ? 0 : toNumeric(value);
    const number = typeof numeric === "bigint" ? bigIntToNumber(numeric) : numeric;
    if (new.target === undefined) return number;
    return new JsNumber(getPrototypeFromConstructor(new.target, NumberPrototype), number);
  },
);

$define(globalObject, { Number: NumberConstructor });

$define(NumberConstructor, {
  /** @inline */
  isFinite(value: unknown): boolean {
    return typeof value === "number" && numberIsFinite(value);
  },
  /** @inline */
  isInteger(value: unknown): boolean {
    return typeof value === "number" && numberIsIntegral(value);
  },
  /** @inline */
  isNaN(value: unknown): boolean {
    return typeof value === "number" && value !== value;
  },
  /** @inline */
  isSafeInteger(value: unknown): boolean {
    return typeof value === "number" && $math("trunc", value) === value && $math("abs", value) <= 9007199254740991;
  },
  parseFloat: parseFloatFunction,
  parseInt: parseIntFunction,
  MAX_VALUE: $frozen(1.7976931348623157e308),
  MIN_VALUE: $frozen(5e-324),
  NaN: $frozen(NaN),
  NEGATIVE_INFINITY: $frozen(-Infinity),
  POSITIVE_INFINITY: $frozen(Infinity),
  MAX_SAFE_INTEGER: $frozen(9007199254740991),
  MIN_SAFE_INTEGER: $frozen(-9007199254740991),
  EPSILON: $frozen(2.220446049250313e-16),
});

$define(NumberPrototype, {
  toExponential(fractionDigits: unknown): string {
    const value = thisNumberValue(this, "toExponential");
    const digits = toIntegerOrInfinity(fractionDigits);
    if (!numberIsFinite(value)) return numberToString(value);
    if (digits < 0 || digits > 100) throwRangeError("toExponential() argument must be between 0 and 100");
    return number_to_exponential(value, fractionDigits === undefined ? -1 : digits | 0);
  },
  toFixed(fractionDigits: unknown): string {
    const value = thisNumberValue(this, "toFixed");
    const digits = toIntegerOrInfinity(fractionDigits);
    if (digits < 0 || digits > 100) throwRangeError("toFixed() digits argument must be between 0 and 100");
    return $math("abs", value) < 1e21 ? number_to_fixed(value, digits | 0) : numberToString(value);
  },
  toPrecision(precision: unknown): string {
    const value = thisNumberValue(this, "toPrecision");
    if (precision === undefined) return numberToString(value);
    const digits = toIntegerOrInfinity(precision);
    if (!numberIsFinite(value)) return numberToString(value);
    if (digits < 1 || digits > 100) throwRangeError("toPrecision() argument must be between 1 and 100");
    return number_to_precision(value, digits | 0);
  },
  /** @inline */
  toString(radix: unknown): string {
    const value = thisNumberValue(this, "toString");
    return radix === undefined ? numberToString(value) : numberToRadixString(value, toRadix(radix));
  },
  valueOf(): number {
    return thisNumberValue(this, "valueOf");
  },
  /** The host's one locale is American English. */
  toLocaleString(locale?: unknown, options?: unknown): string {
    const value = thisNumberValue(this, "toLocaleString");
    requireDefaultLocale(locale, options, "Number.prototype.toLocaleString");
    if (numberIsFinite(value)) return number_to_grouped(value);
    return value > 0 ? "∞" : value < 0 ? "-∞" : "NaN";
  },
});

/** @inline */
function thisNumberValue(value: unknown, method: string): number {
  return typeof value === "number" ? value : unwrapNumber(value, method);
}

function unwrapNumber(value: unknown, method: string): number {
  if (!(value instanceof JsNumber)) throwTypeError(`Number.prototype.${method} requires that 'this' be a Number`);
  return value.$numberData;
}

function toRadix(value: unknown): i32 {
  const radix = toIntegerOrInfinity(value);
  if (radix < 2 || radix > 36) throwRangeError("toString() radix argument must be between 2 and 36");
  return radix | 0;
}

function numberToRadixString(value: number, radix: i32): string {
  return radix === 10 || !numberIsFinite(value) ? numberToString(value) : number_to_radix(value, radix);
}
