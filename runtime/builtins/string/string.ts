// The String constructor, and the coercions that the methods of strings share.

const StringPrototype = $object(ObjectPrototype, "String", "");

/**
 * @variant stringOfPlain
 * @variant stringOfValue
 */
const StringConstructor = $constructor("String", 1, StringPrototype, function (value: unknown): string | JsObject {
  const text = $argumentCount() === 0 ? "" : value;
  if (new.target === undefined) return stringOfValue(text);
  const data = toString(text);
  return new JsString(getPrototypeFromConstructor(new.target, StringPrototype), data);
});
$define(globalObject, { String: StringConstructor });

/** @inline */
function stringOfPlain(value: string | number | boolean | null | undefined): string {
  return primitiveToString(value);
}

/** @inline */
function stringOfValue(value: unknown): string {
  return typeof value === "symbol" ? symbolDescriptiveString(value) : toString(value);
}

$define(StringConstructor, {
  /**
   * @length 1
   * @variant stringFromCharCode
   */
  fromCharCode(...codes: unknown[]): string {
    if (codes.length === 1) return stringFromCharCode(toNumber(codes[0]));
    for (let i = 0; i < codes.length; i++) codes[i] = toNumber(codes[i]) & 0xffff;
    return checkedText(text_from_code_points(codes as i32[]));
  },

  /** @length 1 */
  fromCodePoint(...codes: unknown[]): string {
    const points: i32[] = [];
    for (let i = 0; i < codes.length; i++) {
      const point = toNumber(codes[i]);
      if ((point | 0) !== point || point < 0 || point > 0x10ffff) throwRangeError(`Invalid code point ${point}`);
      $push(points, point | 0);
    }
    return checkedText(text_from_code_points(points));
  },

  raw(template: unknown, ...substitutions: unknown[]): string {
    const literals = toObject(toObject(template).raw);
    const count = lengthOfArrayLike(literals);
    let result = "";
    for (let i = 0; i < count; i++) {
      result += toString(literals[i]);
      if (i + 1 < count && i < substitutions.length) result += toString(substitutions[i]);
    }
    return result;
  },
});

$define(StringPrototype, {
  /** @inline */
  toString(): string {
    return typeof this === "string" ? this : unwrapString(this, "toString");
  },

  /** @inline */
  valueOf(): string {
    return typeof this === "string" ? this : unwrapString(this, "valueOf");
  },
});

/** @inline */
function stringFromCharCode(code: number): string {
  return inline_text_from_unit(code & 0xffff);
}

function unwrapString(value: unknown, method: string): string {
  if (!(value instanceof JsString)) throwTypeError(`String.prototype.${method} requires that 'this' be a String`);
  return value.$stringData;
}

/** @inline */
function requireTextReceiver(value: unknown, method: string): void {
  if (value === undefined || value === null) throwNullishTextReceiver(method);
}

function throwNullishTextReceiver(method: string): never {
  throwTypeError(`String.prototype.${method} called on null or undefined`);
}

/**
 * RequireObjectCoercible and ToString.
 * @inline
 */
function thisText(value: unknown, method: string): string {
  return $likely(typeof value === "string") ? (value as string) : coerceTextReceiver(value, method);
}

function coerceTextReceiver(value: unknown, method: string): string {
  requireTextReceiver(value, method);
  return toString(value);
}

/**
 * ToIntegerOrInfinity, but any two results beyond every string may be the same. `undefined` gives `fallback`.
 * @inline
 */
function textIndex(value: unknown, fallback: i32): i32 {
  if (value === undefined) return fallback;
  return $math("saturate", $likely(typeof value === "number") ? (value as number) : toNumber(value));
}

/** @inline */
function clampTextIndex(index: i32, length: i32): i32 {
  return index < 0 ? 0 : index > length ? length : index;
}

/**
 * A negative index counts from the end.
 * @inline
 */
function relativeTextIndex(index: i32, length: i32): i32 {
  return clampTextIndex(index < 0 ? (index + length) | 0 : index, length);
}

/** As in `aotc_layout::string`. */
const MAX_STRING_LENGTH = 536870888;

function throwInvalidStringLength(): never {
  throwRangeError("Invalid string length");
}

/** @inline */
function checkedText(text: string | Hole): string {
  if ($isHole(text)) throwInvalidStringLength();
  return text;
}
