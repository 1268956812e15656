// The methods that make a new string from the whole of one, and comparison by locale. The locale is always en-US.

const stringTrimStart = $function("trimStart", function (this: unknown): string {
  return text_trim(thisText(this, "trimStart"), true, false);
});

const stringTrimEnd = $function("trimEnd", function (this: unknown): string {
  return text_trim(thisText(this, "trimEnd"), false, true);
});

$define(StringPrototype, {
  /** @length 1 */
  concat(...parts: unknown[]): string {
    let result = thisText(this, "concat");
    for (let i = 0; i < parts.length; i++) result += toString(parts[i]);
    return result;
  },

  padStart(length: unknown, filler?: unknown): string {
    const text = thisText(this, "padStart");
    return textPadding(text, length, filler) + text;
  },

  padEnd(length: unknown, filler?: unknown): string {
    const text = thisText(this, "padEnd");
    return text + textPadding(text, length, filler);
  },

  repeat(count: unknown): string {
    const text = thisText(this, "repeat");
    const times = toIntegerOrInfinity(count);
    if (times < 0 || times === Infinity) throwRangeError(`Invalid count value: ${describe(count)}`);
    return text === "" ? "" : checkedText(text_fill(text, times * text.length));
  },

  /** @inline */
  trim(): string {
    return text_trim(thisText(this, "trim"), true, true);
  },
  trimStart: stringTrimStart,
  trimLeft: stringTrimStart,
  trimEnd: stringTrimEnd,
  trimRight: stringTrimEnd,

  /** @inline */
  toLowerCase(): string {
    return checkedText(text_to_lower_case(thisText(this, "toLowerCase")));
  },

  /** @inline */
  toUpperCase(): string {
    return checkedText(text_to_upper_case(thisText(this, "toUpperCase")));
  },

  toLocaleLowerCase(locale?: unknown): string {
    const text = thisText(this, "toLocaleLowerCase");
    requireDefaultLocale(locale, undefined, "String.prototype.toLocaleLowerCase");
    return checkedText(text_to_lower_case(text));
  },

  toLocaleUpperCase(locale?: unknown): string {
    const text = thisText(this, "toLocaleUpperCase");
    requireDefaultLocale(locale, undefined, "String.prototype.toLocaleUpperCase");
    return checkedText(text_to_upper_case(text));
  },

  localeCompare(other: unknown, locale?: unknown, options?: unknown): i32 {
    const text = thisText(this, "localeCompare");
    const otherText = toString(other);
    requireDefaultLocale(locale, options, "String.prototype.localeCompare");
    return text_collate(text, otherText);
  },

  normalize(form?: unknown): string {
    const text = thisText(this, "normalize");
    const name = form === undefined ? "NFC" : toString(form);
    const compose = name === "NFC" || name === "NFKC";
    if (!compose && name !== "NFD" && name !== "NFKD") {
      throwRangeError("The normalization form should be one of NFC, NFD, NFKC, NFKD.");
    }
    return checkedText(text_normalize(text, compose, name.length === 4));
  },

  isWellFormed(): boolean {
    return text_is_well_formed(thisText(this, "isWellFormed"));
  },

  toWellFormed(): string {
    return text_to_well_formed(thisText(this, "toWellFormed"));
  },
});

function textPadding(text: string, length: unknown, filler: unknown): string {
  const missing = textIndex(length, 0) - text.length;
  if (missing <= 0) return "";
  const pattern = filler === undefined ? " " : toString(filler);
  return pattern === "" ? "" : checkedText(text_fill(pattern, missing));
}

function requireDefaultLocale(locale: unknown, options: unknown, method: string): void {
  if (options !== undefined || (locale !== undefined && locale !== "en" && locale !== "en-US")) {
    throwRangeError(`${method} supports only the locale en-US, without options`);
  }
}
