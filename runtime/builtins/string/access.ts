// Reading characters and substrings, and iterating over code points.

$define(StringPrototype, {
  /** @inline */
  at(index: unknown): string | undefined {
    const text = thisText(this, "at");
    const relative = textIndex(index, 0);
    const at = relative < 0 ? (relative + text.length) | 0 : relative;
    return at >= 0 && at < text.length ? inline_text_from_unit($charCodeAt(text, at)) : undefined;
  },

  /** @inline */
  charAt(position: unknown): string {
    const text = thisText(this, "charAt");
    const at = textIndex(position, 0);
    return at >= 0 && at < text.length ? inline_text_from_unit($charCodeAt(text, at)) : "";
  },

  /** @inline */
  charCodeAt(position: unknown): number {
    const text = thisText(this, "charCodeAt");
    const at = textIndex(position, 0);
    return at >= 0 && at < text.length ? $charCodeAt(text, at) : NaN;
  },

  /** @inline */
  codePointAt(position: unknown): i32 | undefined {
    const text = thisText(this, "codePointAt");
    const at = textIndex(position, 0);
    return at >= 0 && at < text.length ? textCodePointAt(text, at) : undefined;
  },

  /** @inline */
  slice(start: unknown, end: unknown): string {
    const text = thisText(this, "slice");
    const from = relativeTextIndex(textIndex(start, 0), text.length);
    const to = relativeTextIndex(textIndex(end, text.length), text.length);
    return from < to ? text_slice(text, from, to) : "";
  },

  /** @inline */
  substring(start: unknown, end: unknown): string {
    const text = thisText(this, "substring");
    const from = clampTextIndex(textIndex(start, 0), text.length);
    const to = clampTextIndex(textIndex(end, text.length), text.length);
    return from < to ? text_slice(text, from, to) : text_slice(text, to, from);
  },

  /** @inline */
  substr(start: unknown, length: unknown): string {
    const text = thisText(this, "substr");
    const from = relativeTextIndex(textIndex(start, 0), text.length);
    const count = clampTextIndex(textIndex(length, text.length), (text.length - from) | 0);
    return text_slice(text, from, (from + count) | 0);
  },

  /** @inline */
  [symbolIterator](): JsObject {
    const text = thisText(this, "[Symbol.iterator]");
    return new JsStringIterator(StringIteratorPrototype, stringIteratorNext, stringIteratorStep, text, 0);
  },
});

/**
 * The index must lie within the string.
 * @inline
 */
function textCodePointAt(text: string, index: i32): i32 {
  const lead = $charCodeAt(text, index);
  if ((lead & 0xfc00) !== 0xd800 || index + 1 === text.length) return lead;
  const trail = $charCodeAt(text, (index + 1) | 0);
  return (trail & 0xfc00) === 0xdc00 ? ((lead - 0xd7c0) << 10) | (trail & 0x3ff) : lead;
}

/** @kind StringIterator */
declare class JsStringIterator extends NativeIterator {
  $iteratedText: string;
  $textPosition: i32;
  constructor(prototype: JsObject, next: JsFunction, step: JsFunction, text: string, position: i32);
}

/** @inline */
const stringIteratorStep = $function("", function (this: unknown): string | Hole {
  return nextCodePointText(this as JsStringIterator);
});

/** @inline */
const stringIteratorNext = $function("next", function (this: unknown): JsObject {
  if (!(this instanceof JsStringIterator)) throwIncompatibleReceiver("String Iterator.prototype.next", this);
  return iterResultOf(nextCodePointText(this));
});

const StringIteratorPrototype = $object(IteratorPrototype);
$define(StringIteratorPrototype, { next: stringIteratorNext, [symbolToStringTag]: $readonly("String Iterator") });

/** @inline */
function nextCodePointText(iterator: JsStringIterator): string | Hole {
  const text = iterator.$iteratedText;
  const start = iterator.$textPosition;
  if (start >= text.length) return $hole;
  const point = textCodePointAt(text, start);
  const end = (start + (point > 0xffff ? 2 : 1)) | 0;
  iterator.$textPosition = end;
  return point > 0xffff ? text_slice(text, start, end) : inline_text_from_unit(point);
}
