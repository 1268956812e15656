// Conversions between Numbers and text, and the global functions that offer them.

/** @pure */
declare function number_to_string(value: number): string;
/** @pure */
declare function number_from_string(text: string): number;
/** @pure */
declare function number_parse_float(text: string): number;
/** @pure */
declare function number_parse_int(text: string, radix: i32): number;

/** @inline */
function numberToString(value: number): string {
  return number_to_string(value);
}

function stringToNumber(text: string): number {
  return $compact(number_from_string(text));
}

/** @inline */
function numberIsFinite(value: number): boolean {
  return $math("abs", value) < Infinity;
}

/** @inline */
function numberIsIntegral(value: number): boolean {
  return $math("trunc", value) === value && numberIsFinite(value);
}

const parseFloatFunction = $function("parseFloat", function (text: unknown): number {
  return $compact(number_parse_float(toString(text)));
});

const parseIntFunction = $function("parseInt", function (text: unknown, radix: unknown): number {
  const input = toString(text);
  return $compact(number_parse_int(input, toNumber(radix) | 0));
});

$define(globalObject, {
  parseFloat: parseFloatFunction,
  parseInt: parseIntFunction,
  /** @inline */
  isFinite(value: unknown): boolean {
    return numberIsFinite(toNumber(value));
  },
  /** @inline */
  isNaN(value: unknown): boolean {
    const number = toNumber(value);
    return number !== number;
  },
});
