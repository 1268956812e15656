// Searching, replacing and splitting. An object argument, such as a RegExp, may take the job over by a symbol method.

$define(StringPrototype, {
  /** @inline */
  indexOf(search: unknown, position?: unknown): i32 {
    const text = thisText(this, "indexOf");
    return text_index_of(text, toString(search), clampTextIndex(textIndex(position, 0), text.length));
  },

  lastIndexOf(search: unknown, position?: unknown): i32 {
    const text = thisText(this, "lastIndexOf");
    const part = toString(search);
    const given = toNumber(position);
    const from = given === given ? $math("saturate", given) : text.length;
    return text_last_index_of(text, part, clampTextIndex(from, text.length));
  },

  /** @inline */
  includes(search: unknown, position?: unknown): boolean {
    const text = thisText(this, "includes");
    const part = searchedText(search, "includes");
    return text_index_of(text, part, clampTextIndex(textIndex(position, 0), text.length)) >= 0;
  },

  /** @inline */
  startsWith(search: unknown, position?: unknown): boolean {
    const text = thisText(this, "startsWith");
    const part = searchedText(search, "startsWith");
    return text_has_at(text, part, clampTextIndex(textIndex(position, 0), text.length));
  },

  /** @inline */
  endsWith(search: unknown, end?: unknown): boolean {
    const text = thisText(this, "endsWith");
    const part = searchedText(search, "endsWith");
    return text_has_at(text, part, (clampTextIndex(textIndex(end, text.length), text.length) - part.length) | 0);
  },

  /** @inline */
  match(pattern: unknown): unknown {
    requireTextReceiver(this, "match");
    const method = $isObject(pattern) ? pattern[symbolMatch] : undefined;
    if (method !== undefined && method !== null) return $call(method, pattern, this);
    return invokeOnNewRegExp(toString(this), pattern, undefined, symbolMatch);
  },

  matchAll(pattern: unknown): unknown {
    requireTextReceiver(this, "matchAll");
    if ($isObject(pattern)) {
      requireGlobalIfRegExp(pattern, "String.prototype.matchAll called with a non-global RegExp argument");
      const method = pattern[symbolMatchAll];
      if (method !== undefined && method !== null) return $call(method, pattern, this);
    }
    return invokeOnNewRegExp(toString(this), pattern, "g", symbolMatchAll);
  },

  /** @inline */
  search(pattern: unknown): unknown {
    requireTextReceiver(this, "search");
    const method = $isObject(pattern) ? pattern[symbolSearch] : undefined;
    if (method !== undefined && method !== null) return $call(method, pattern, this);
    return invokeOnNewRegExp(toString(this), pattern, undefined, symbolSearch);
  },

  /** @inline */
  replace(search: unknown, replacement: unknown): unknown {
    requireTextReceiver(this, "replace");
    const method = $isObject(search) ? search[symbolReplace] : undefined;
    if (method !== undefined && method !== null) return $call(method, search, this, replacement);
    return replaceText(toString(this), toString(search), replacement, false);
  },

  replaceAll(search: unknown, replacement: unknown): unknown {
    requireTextReceiver(this, "replaceAll");
    if ($isObject(search)) {
      requireGlobalIfRegExp(search, "replaceAll must be called with a global RegExp");
      const method = search[symbolReplace];
      if (method !== undefined && method !== null) return $call(method, search, this, replacement);
    }
    return replaceText(toString(this), toString(search), replacement, true);
  },

  /** @inline */
  split(separator: unknown, limit: unknown): unknown {
    requireTextReceiver(this, "split");
    const method = $isObject(separator) ? separator[symbolSplit] : undefined;
    if (method !== undefined && method !== null) return $call(method, separator, this, limit);
    const text = toString(this);
    const most = splitLimit(limit);
    const part = toString(separator);
    if (part === "") requireDenseLength($math("min", text.length, most));
    return most === 0 ? [] : separator === undefined ? [text] : text_split(text, part, most);
  },
});

/** @inline */
function splitLimit(limit: unknown): u32 {
  return limit === undefined ? 0xffffffff : toNumber(limit) >>> 0;
}

/** @inline */
function searchedText(search: unknown, method: string): string {
  return typeof search === "string" ? search : coerceSearchedText(search, method);
}

function coerceSearchedText(search: unknown, method: string): string {
  if (isRegExp(search)) throwTypeError(`First argument to String.prototype.${method} must not be a regular expression`);
  return toString(search);
}

function requireGlobalIfRegExp(pattern: JsObject, message: string): void {
  if (!isRegExp(pattern)) return;
  const flags = pattern.flags;
  if (flags === undefined || flags === null || !hasFlag(toString(flags), "g")) throwTypeError(message);
}

function invokeOnNewRegExp(text: string, pattern: unknown, flags: string | undefined, key: symbol): unknown {
  const regexp = regExpCreate(RegExpPrototype, pattern, flags);
  return $call(regexp[key], regexp, text);
}

function replaceText(text: string, part: string, replacement: unknown, all: boolean): string {
  if (!$isCallable(replacement)) return checkedText(text_replace(text, part, toString(replacement), all));
  let result = "";
  let copied: i32 = 0;
  let position = text_index_of(text, part, 0);
  while (position >= 0) {
    result += text_slice(text, copied, position) + toString($call(replacement, undefined, part, position, text));
    copied = (position + part.length) | 0;
    position = all ? text_index_of(text, part, part === "" ? (copied + 1) | 0 : copied) : -1;
  }
  return result + text_slice(text, copied, text.length);
}
