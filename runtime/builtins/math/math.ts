// `Math`. What is one machine instruction is compiled in place, and the rest is in the kernel.

/** @pure */
declare function math_acos(x: number): number;
/** @pure */
declare function math_acosh(x: number): number;
/** @pure */
declare function math_asin(x: number): number;
/** @pure */
declare function math_asinh(x: number): number;
/** @pure */
declare function math_atan(x: number): number;
/** @pure */
declare function math_atanh(x: number): number;
/** @pure */
declare function math_cbrt(x: number): number;
/** @pure */
declare function math_cos(x: number): number;
/** @pure */
declare function math_cosh(x: number): number;
/** @pure */
declare function math_exp(x: number): number;
/** @pure */
declare function math_expm1(x: number): number;
/** @pure */
declare function math_f16round(x: number): number;
/** @pure */
declare function math_log(x: number): number;
/** @pure */
declare function math_log1p(x: number): number;
/** @pure */
declare function math_log2(x: number): number;
/** @pure */
declare function math_log10(x: number): number;
/** @pure */
declare function math_sin(x: number): number;
/** @pure */
declare function math_sinh(x: number): number;
/** @pure */
declare function math_tan(x: number): number;
/** @pure */
declare function math_tanh(x: number): number;
/** @pure */
declare function math_atan2(y: number, x: number): number;
/** @reads */
declare function math_sum(finite: number[]): number;
declare function math_random(): number;

const MathObject = $object(ObjectPrototype);

$define(globalObject, { Math: MathObject });

$define(MathObject, {
  /**
   * @inline
   * @variant mathAbs
   */
  abs(x: unknown): number {
    return $math("abs", toNumber(x));
  },
  /** @inline */
  clz32(x: unknown): number {
    return $math("clz32", toNumber(x));
  },
  /** @inline */
  fround(x: unknown): number {
    return $math("fround", toNumber(x));
  },
  /**
   * @inline
   * @variant mathSqrt
   */
  sqrt(x: unknown): number {
    return $math("sqrt", toNumber(x));
  },
  /**
   * @inline
   * @variant mathCeil
   */
  ceil(x: unknown): number {
    return $compact($math("ceil", toNumber(x)));
  },
  /**
   * @inline
   * @variant mathFloor
   */
  floor(x: unknown): number {
    return $compact($math("floor", toNumber(x)));
  },
  /**
   * @inline
   * @variant mathTrunc
   */
  trunc(x: unknown): number {
    return $compact($math("trunc", toNumber(x)));
  },
  /** @inline */
  imul(x: unknown, y: unknown): number {
    return $math("imul", toNumber(x), toNumber(y));
  },
  /**
   * @inline
   * @variant mathPow
   */
  pow(x: unknown, y: unknown): number {
    return toNumber(x) ** toNumber(y);
  },
  /**
   * @inline
   * @variant mathRound
   */
  round(x: unknown): number {
    return mathRound(toNumber(x));
  },
  /** @inline */
  sign(x: unknown): number {
    const value = toNumber(x);
    return value > 0 ? 1 : value < 0 ? -1 : value;
  },
  /**
   * @inline
   * @length 2
   * @variant mathMax
   */
  max(x: unknown, y: unknown, z: unknown, ...rest: unknown[]): number {
    const count = $argumentCount();
    if (count < 2) return count === 0 ? -Infinity : toNumber(x);
    const ofTwo = $math("max", toNumber(x), toNumber(y));
    if (count === 2) return ofTwo;
    const ofThree = $math("max", ofTwo, toNumber(z));
    return count === 3 ? ofThree : mathMaxOf(ofThree, rest);
  },
  /**
   * @inline
   * @length 2
   * @variant mathMin
   */
  min(x: unknown, y: unknown, z: unknown, ...rest: unknown[]): number {
    const count = $argumentCount();
    if (count < 2) return count === 0 ? Infinity : toNumber(x);
    const ofTwo = $math("min", toNumber(x), toNumber(y));
    if (count === 2) return ofTwo;
    const ofThree = $math("min", ofTwo, toNumber(z));
    return count === 3 ? ofThree : mathMinOf(ofThree, rest);
  },
  /** @inline */
  acos(x: unknown): number {
    return math_acos(toNumber(x));
  },
  /** @inline */
  acosh(x: unknown): number {
    return math_acosh(toNumber(x));
  },
  /** @inline */
  asin(x: unknown): number {
    return math_asin(toNumber(x));
  },
  /** @inline */
  asinh(x: unknown): number {
    return math_asinh(toNumber(x));
  },
  /** @inline */
  atan(x: unknown): number {
    return math_atan(toNumber(x));
  },
  /** @inline */
  atanh(x: unknown): number {
    return math_atanh(toNumber(x));
  },
  /** @inline */
  cbrt(x: unknown): number {
    return math_cbrt(toNumber(x));
  },
  /** @inline */
  cos(x: unknown): number {
    return math_cos(toNumber(x));
  },
  /** @inline */
  cosh(x: unknown): number {
    return math_cosh(toNumber(x));
  },
  /** @inline */
  exp(x: unknown): number {
    return math_exp(toNumber(x));
  },
  /** @inline */
  expm1(x: unknown): number {
    return math_expm1(toNumber(x));
  },
  /** @inline */
  f16round(x: unknown): number {
    return math_f16round(toNumber(x));
  },
  /** @inline */
  log(x: unknown): number {
    return math_log(toNumber(x));
  },
  /** @inline */
  log1p(x: unknown): number {
    return math_log1p(toNumber(x));
  },
  /** @inline */
  log2(x: unknown): number {
    return math_log2(toNumber(x));
  },
  /** @inline */
  log10(x: unknown): number {
    return math_log10(toNumber(x));
  },
  /** @inline */
  sin(x: unknown): number {
    return math_sin(toNumber(x));
  },
  /** @inline */
  sinh(x: unknown): number {
    return math_sinh(toNumber(x));
  },
  /** @inline */
  tan(x: unknown): number {
    return math_tan(toNumber(x));
  },
  /** @inline */
  tanh(x: unknown): number {
    return math_tanh(toNumber(x));
  },
  /** @inline */
  atan2(y: unknown, x: unknown): number {
    return math_atan2(toNumber(y), toNumber(x));
  },
  /** @inline */
  random(): number {
    return math_random();
  },
  /** @length 2 */
  hypot(...values: unknown[]): number {
    const magnitudes: number[] = [];
    let largest: number = 0;
    let sawNaN = false;
    for (let i = 0; i < values.length; i++) {
      const magnitude = $math("abs", toNumber(values[i]));
      $push(magnitudes, magnitude);
      if (magnitude > largest) largest = magnitude;
      if (magnitude !== magnitude) sawNaN = true;
    }
    if (largest === Infinity) return Infinity;
    if (sawNaN) return NaN;
    if (largest === 0) return 0;
    // Scaling avoids overflow, and Kahan's summation keeps the error down.
    let sum: number = 0;
    let lost: number = 0;
    for (let i = 0; i < magnitudes.length; i++) {
      const scaled = magnitudes[i] / largest;
      const term = scaled * scaled - lost;
      const next = sum + term;
      lost = next - sum - term;
      sum = next;
    }
    return $math("sqrt", sum) * largest;
  },
  sumPrecise(items: unknown): number {
    const finite: number[] = [];
    // The other terms add up exactly by themselves, and so do zeros of either sign.
    let special: number = -0;
    forEachOf(items, (item: unknown): void => {
      if (typeof item !== "number") throwTypeError(`${describe(item)} is not a number`);
      if (item !== 0 && numberIsFinite(item)) $push(finite, item);
      else special += item;
    });
    return finite.length === 0 ? special : special + math_sum(finite);
  },
  E: $frozen(2.718281828459045),
  LN10: $frozen(2.302585092994046),
  LN2: $frozen(0.6931471805599453),
  LOG10E: $frozen(0.4342944819032518),
  LOG2E: $frozen(1.4426950408889634),
  PI: $frozen(3.141592653589793),
  SQRT1_2: $frozen(0.7071067811865476),
  SQRT2: $frozen(1.4142135623730951),
  [symbolToStringTag]: $readonly("Math"),
});

/** @inline */
function mathMaxOf(first: number, rest: unknown[]): number {
  let result: number = first;
  for (let i = 0; i < rest.length; i++) result = $math("max", result, toNumber(rest[i]));
  return $compact(result);
}

/** @inline */
function mathMinOf(first: number, rest: unknown[]): number {
  let result: number = first;
  for (let i = 0; i < rest.length; i++) result = $math("min", result, toNumber(rest[i]));
  return $compact(result);
}

// The variants for proven Numbers, which link no conversions.

/** @inline */
function mathAbs(x: number): number {
  return $math("abs", x);
}

/** @inline */
function mathSqrt(x: number): number {
  return $math("sqrt", x);
}

/** @inline */
function mathCeil(x: number): number {
  return $compact($math("ceil", x));
}

/** @inline */
function mathFloor(x: number): number {
  return $compact($math("floor", x));
}

/** @inline */
function mathTrunc(x: number): number {
  return $compact($math("trunc", x));
}

/** @inline */
function mathPow(x: number, y: number): number {
  return x ** y;
}

/** @inline */
function mathMax(x: number, y: number): number {
  return $math("max", x, y);
}

/** @inline */
function mathMin(x: number, y: number): number {
  return $math("min", x, y);
}

/** @inline */
function mathRound(x: number): number {
  // Adding a half first would round twice, and lose `-0`.
  const above = $math("ceil", x);
  return $compact(above - 0.5 > x ? above - 1 : above);
}
