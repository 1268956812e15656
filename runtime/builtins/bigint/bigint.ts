// `BigInt`, its prototype and its operators.

/** @pure */
declare function bigint_to_string(value: bigint, radix: i32): string | Hole;
/** @pure */
declare function bigint_from_string(text: string): bigint | Hole;
/** @pure */
declare function bigint_from_number(integer: number): bigint;
/** @pure */
declare function bigint_to_number(value: bigint): number;
/**
 * The hole if the result is too big.
 * @pure
 */
declare function bigint_arithmetic(operator: i32, left: bigint, right: bigint): bigint | Hole;
/** @pure */
declare function bigint_negate(value: bigint): bigint;
/** @pure */
declare function bigint_compare(left: bigint, right: bigint | number): number;
/** @pure */
declare function bigint_wrap(value: bigint, bits: number, signed: boolean): bigint | Hole;
/** @pure */
declare function bigint_group_digits(digits: string): string;

/** The low 64 bits of a BigInt. They are no value at all: the type says only that they are no pointer. */
type Word = undefined | boolean;

/** @pure */
declare function inline_word_of_bigint(value: bigint): Word;
/** @pure */
declare function inline_word_of_integer(integer: int): Word;
/** @pure */
declare function inline_word_arithmetic(operator: i32, left: Word, right: Word): Word;
/** @pure */
declare function inline_word_wrap(word: Word, bits: i32, signed: boolean): Word;
/** @pure */
declare function inline_word_to_bigint(word: Word, signed: boolean): bigint;

// The places of operators in `aotc_ir::high::ArithOp`.
const BIGINT_DIVIDE = 3;
const BIGINT_REMAINDER = 4;
const BIGINT_EXPONENTIATE = 5;
const BIGINT_SHIFT_RIGHT_UNSIGNED = 11;

function bigIntToString(value: bigint, radix: i32): string {
  return checkedText(bigint_to_string(value, radix));
}

function stringToBigInt(text: string): bigint | undefined {
  const value = bigint_from_string(text);
  return $isHole(value) ? undefined : value;
}

function bigIntToNumber(value: bigint): number {
  return $compact(bigint_to_number(value));
}

function bigIntArithmetic(operator: i32, left: bigint, right: bigint): bigint {
  const result = bigint_arithmetic(operator, left, right);
  if (!$isHole(result)) return result;
  if (operator === BIGINT_SHIFT_RIGHT_UNSIGNED) throwTypeError("BigInts have no unsigned right shift, use >> instead");
  if (operator === BIGINT_DIVIDE || operator === BIGINT_REMAINDER) throwRangeError("Division by zero");
  if (operator === BIGINT_EXPONENTIATE && bigIntCompare(right, 0) < 0) throwRangeError("Exponent must be positive");
  throwBigIntTooBig();
}

function bigIntNegate(value: bigint): bigint {
  return bigint_negate(value);
}

/** -1, 0 or 1, or NaN if they are unordered. */
function bigIntCompare(left: bigint, right: bigint | number): number {
  return bigint_compare(left, right);
}

function throwBigIntTooBig(): never {
  throwRangeError("Maximum BigInt size exceeded");
}

/** @inline */
function bigIntWrap(bits: unknown, value: unknown, signed: boolean): bigint {
  if (typeof bits === "number" && ((bits - 1) & 63) + 1 === bits && typeof value === "bigint") {
    return inline_word_to_bigint(inline_word_wrap(inline_word_of_bigint(value), bits, signed), signed);
  }
  return bigIntWrapConverting(bits, value, signed);
}

function bigIntWrapConverting(bits: unknown, value: unknown, signed: boolean): bigint {
  const width = toIndex(bits);
  const result = bigint_wrap(toBigInt(value), width, signed);
  if ($isHole(result)) throwBigIntTooBig();
  return result;
}

function thisBigIntValue(value: unknown, method: string): bigint {
  if (typeof value === "bigint") return value;
  if (!(value instanceof JsBigInt)) throwTypeError(`BigInt.prototype.${method} requires that 'this' be a BigInt`);
  return value.$bigIntData;
}

const BigIntPrototype = $object(ObjectPrototype);

/** @inline */
const BigIntConstructor = $constructor("BigInt", 1, BigIntPrototype, function (value: unknown): bigint {
  if (!$likely(new.target === undefined)) throwTypeError("BigInt is not a constructor");
  if (typeof value === "number" && $likely(value - $math("trunc", value) === 0)) return bigint_from_number(value);
  return convertToBigInt(value);
});

function convertToBigInt(value: unknown): bigint {
  const primitive = toPrimitive(value, "number");
  if (typeof primitive !== "number") return toBigInt(primitive);
  if (!numberIsIntegral(primitive)) {
    throwRangeError(`The number ${primitive} cannot be converted to a BigInt because it is not an integer`);
  }
  return bigint_from_number(primitive);
}

$define(globalObject, { BigInt: BigIntConstructor });

$define(BigIntConstructor, {
  /** @inline */
  asUintN(bits: unknown, value: unknown): bigint {
    return bigIntWrap(bits, value, false);
  },
  /** @inline */
  asIntN(bits: unknown, value: unknown): bigint {
    return bigIntWrap(bits, value, true);
  },
});

$define(BigIntPrototype, {
  /** The host's one locale is American English. */
  toLocaleString(locale?: unknown, options?: unknown): string {
    const value = thisBigIntValue(this, "toLocaleString");
    requireDefaultLocale(locale, options, "BigInt.prototype.toLocaleString");
    return bigint_group_digits(bigIntToString(value, 10));
  },
  toString(radix?: unknown): string {
    const value = thisBigIntValue(this, "toString");
    return bigIntToString(value, radix === undefined ? 10 : toRadix(radix));
  },
  valueOf(): bigint {
    return thisBigIntValue(this, "valueOf");
  },
  [symbolToStringTag]: $readonly("BigInt"),
});
