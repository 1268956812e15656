// `URLSearchParams`.

const PAIR_KEYS = 0;
const PAIR_VALUES = 1;
const PAIR_ENTRIES = 2;

/** @kind URLSearchParams */
declare class JsSearchParams extends Slots {
  /** Names and values, in turn. */
  $pairs: string[];
  $pairsOwner: JsUrl | undefined;
  constructor(prototype: JsObject, pairs: string[], owner: JsUrl | undefined);
}

/** @kind URLSearchParamsIterator */
declare class JsSearchParamsIterator extends Slots {
  $iteratedParams: JsSearchParams;
  $pairsKind: i32;
  $pairsIndex: u32;
  constructor(prototype: JsObject, params: JsSearchParams, kind: i32, index: u32);
}

const searchParamsEntries = $function("entries", function (this: unknown): JsObject {
  return iterateSearchParams(this, PAIR_ENTRIES);
});

const SearchParamsPrototype = {
  get size(): i32 {
    return thisSearchParams(this).$pairs.length >> 1;
  },

  append(name: unknown, value: unknown): void {
    const params = thisSearchParams(this);
    if ($argumentCount() < 2) throwMissingArgs('"name" and "value" arguments');
    appendPair(params, scalarText(name), scalarText(value));
  },

  delete(name: unknown, value?: unknown): void {
    const params = thisSearchParams(this);
    const key = pairName(name, $argumentCount());
    removePairs(params, 0, key, value === undefined ? undefined : scalarText(value));
  },

  get(name: unknown): string | null {
    const params = thisSearchParams(this);
    const index = findPair(params, 0, pairName(name, $argumentCount()), undefined);
    return index < 0 ? null : params.$pairs[index + 1];
  },

  getAll(name: unknown): string[] {
    const params = thisSearchParams(this);
    const key = pairName(name, $argumentCount());
    const values: string[] = [];
    for (let i = findPair(params, 0, key, undefined); i >= 0; i = findPair(params, (i + 2) | 0, key, undefined)) {
      $push(values, params.$pairs[i + 1]);
    }
    return values;
  },

  has(name: unknown, value?: unknown): boolean {
    const params = thisSearchParams(this);
    const key = pairName(name, $argumentCount());
    return findPair(params, 0, key, value === undefined ? undefined : scalarText(value)) >= 0;
  },

  set(name: unknown, value: unknown): void {
    const params = thisSearchParams(this);
    if ($argumentCount() < 2) throwMissingArgs('"name" and "value" arguments');
    const key = scalarText(name);
    const text = scalarText(value);
    const index = findPair(params, 0, key, undefined);
    if (index < 0) return appendPair(params, key, text);
    params.$pairs[index + 1] = text;
    removePairs(params, (index + 2) | 0, key, undefined);
  },

  sort(): void {
    const params = thisSearchParams(this);
    const pairs = params.$pairs;
    const order: number[] = [];
    for (let i = 0; i < pairs.length; i += 2) $push(order, i);
    const byName = (a: unknown, b: unknown): i32 => string_compare(pairs[a as number], pairs[b as number]);
    sortRange(order, array_slice(order, 0, order.length), 0, order.length | 0, byName);
    params.$pairs = [];
    for (let i = 0; i < order.length; i++) appendPair(params, pairs[order[i]], pairs[order[i] + 1]);
    notePairsChanged(params);
  },

  entries: searchParamsEntries,

  forEach(callback: unknown, thisArg?: unknown): void {
    const params = thisSearchParams(this);
    requireFunctionArg(callback, "callback");
    for (let i = 0; i < params.$pairs.length; i += 2)
      $call(callback, thisArg, params.$pairs[i + 1], params.$pairs[i], this);
  },

  keys(): JsObject {
    return iterateSearchParams(this, PAIR_KEYS);
  },

  values(): JsObject {
    return iterateSearchParams(this, PAIR_VALUES);
  },

  toString(): string {
    return checkedText(url_serialize_form(thisSearchParams(this).$pairs));
  },
};

const SearchParamsConstructor = $constructor(
  "URLSearchParams",
  0,
  SearchParamsPrototype,
  function (source: unknown): JsObject {
    const prototype = interfacePrototype(new.target, SearchParamsPrototype, "URLSearchParams");
    if ($isObject(source)) return new JsSearchParams(prototype, pairsOf(source), undefined);
    const text = source === undefined ? "" : toString(source);
    const query = text_has_at(text, "?", 0) ? text_slice(text, 1, text.length) : text;
    return new JsSearchParams(prototype, url_parse_form(query), undefined);
  },
);
$define(globalObject, { URLSearchParams: SearchParamsConstructor });

$define(SearchParamsPrototype, {
  [symbolInspectCustom](depth: unknown, options: unknown, show: unknown): string {
    const params = thisSearchParams(this);
    if (typeof depth === "number" && depth < 0) return "[Object]";
    const entries: string[] = [];
    let width: number = 0;
    for (let i = 0; i < params.$pairs.length; i += 2) {
      const name = toString($call(show, undefined, params.$pairs[i], options));
      const entry = `${name} => ${toString($call(show, undefined, params.$pairs[i + 1], options))}`;
      $push(entries, entry);
      width += console_strip_escapes(entry).length + (i === 0 ? 0 : 2);
    }
    if (entries.length === 0) return `${className(params)} {}`;
    return className(params) + bracedEntries(entries, width > toNumber(toObject(options).breakLength));
  },
  [symbolToStringTag]: $readonly("URLSearchParams"),
  [symbolIterator]: searchParamsEntries,
});

const SearchParamsIteratorPrototype = {
  __proto__: IteratorPrototype,
  next(): JsObject {
    const iterator = thisSearchParamsIterator(this);
    const index = iterator.$pairsIndex;
    if (index >= iterator.$iteratedParams.$pairs.length) return iterResultOf($hole);
    iterator.$pairsIndex = (index + 2) >>> 0;
    return iterResultOf(iteratedPair(iterator, index));
  },
};

$define(SearchParamsIteratorPrototype, {
  [symbolInspectCustom](depth: unknown, options: unknown, show: unknown): string {
    const iterator = thisSearchParamsIterator(this);
    if (typeof depth === "number" && depth < 0) return "[Object]";
    const items: unknown[] = [];
    const entries: string[] = [];
    for (let i = iterator.$pairsIndex; i < iterator.$iteratedParams.$pairs.length; i += 2) {
      const item = iteratedPair(iterator, i);
      $push(items, item);
      $push(entries, toString($call(show, undefined, item, options)));
    }
    const isLong = textIncludes(toString($call(show, undefined, items, options)), "\n");
    return `URLSearchParams Iterator${bracedEntries(entries, isLong)}`;
  },
  [symbolToStringTag]: $readonly("URLSearchParams Iterator"),
});

function bracedEntries(entries: string[], isLong: boolean): string {
  return isLong ? ` {\n  ${joinTexts(entries, ",\n  ")} }` : ` { ${joinTexts(entries, ", ")} }`;
}

function thisSearchParams(receiver: unknown): JsSearchParams {
  if (!(receiver instanceof JsSearchParams)) throwInvalidThis("URLSearchParams");
  return receiver;
}

function thisSearchParamsIterator(receiver: unknown): JsSearchParamsIterator {
  if (!(receiver instanceof JsSearchParamsIterator)) throwInvalidThis("URLSearchParamsIterator");
  return receiver;
}

function iterateSearchParams(receiver: unknown, kind: i32): JsObject {
  return new JsSearchParamsIterator(SearchParamsIteratorPrototype, thisSearchParams(receiver), kind, 0);
}

function iteratedPair(iterator: JsSearchParamsIterator, index: u32): unknown {
  const pairs = iterator.$iteratedParams.$pairs;
  if (iterator.$pairsKind === PAIR_ENTRIES) return [pairs[index], pairs[index + 1]];
  return pairs[iterator.$pairsKind === PAIR_KEYS ? index : index + 1];
}

/** Web IDL's USVString. */
function scalarText(value: unknown): string {
  return text_to_well_formed(toString(value));
}

function pairName(name: unknown, argumentCount: i32): string {
  if (argumentCount === 0) throwMissingArgs('"name" argument');
  return scalarText(name);
}

/** From an iterable of pairs, or else from an object's properties. */
function pairsOf(source: JsObject): string[] {
  const method = source[symbolIterator];
  if (method === searchParamsEntries && source instanceof JsSearchParams) {
    return array_slice(source.$pairs, 0, source.$pairs.length) as unknown as string[];
  }
  if (method === undefined || method === null) return pairsOfRecord(source);
  if (!$isCallable(method)) throw makeCodedTypeError("ERR_ARG_NOT_ITERABLE", "Query pairs must be iterable");
  const pairs: string[] = [];
  forEachOf(source, (item: unknown): void => {
    const pair = $isObject(item) && $isCallable(item[symbolIterator]) ? iterableToList(item) : [];
    if (pair.length !== 2) {
      throw makeCodedTypeError("ERR_INVALID_TUPLE", "Each query pair must be an iterable [name, value] tuple");
    }
    $push(pairs, scalarText(pair[0]));
    $push(pairs, scalarText(pair[1]));
  });
  return pairs;
}

function pairsOfRecord(source: JsObject): string[] {
  const pairs: string[] = [];
  // Keys that differ only in lone surrogates become one.
  const places = table_new();
  const keys = ownKeys(source);
  for (let i = 0; i < keys.length; i++) {
    if (!isOwnEnumerable(source, keys[i])) continue;
    const name = scalarText(keys[i]);
    const value = scalarText(source[keys[i]]);
    const place = entryOrInsert(places, name, pairs.length) as u32;
    if (place < pairs.length) {
      pairs[place + 1] = value;
    } else {
      $push(pairs, name);
      $push(pairs, value);
    }
  }
  return pairs;
}

function notePairsChanged(params: JsSearchParams): void {
  if (params.$pairsOwner !== undefined) params.$pairsOwner.$urlQueryIsStale = true;
}

function appendPair(params: JsSearchParams, name: string, value: string): void {
  $push(params.$pairs, name);
  $push(params.$pairs, value);
  notePairsChanged(params);
}

/** The index of the next pair with that name, and with that value if one is given, or -1. */
function findPair(params: JsSearchParams, from: i32, name: string, value: string | undefined): i32 {
  const pairs = params.$pairs;
  for (let i: i32 = from; i < pairs.length; i = (i + 2) | 0) {
    if ($dense(pairs, i) === name && (value === undefined || $dense(pairs, i + 1) === value)) return i;
  }
  return -1;
}

function removePairs(params: JsSearchParams, from: i32, name: string, value: string | undefined): void {
  const pairs = params.$pairs;
  notePairsChanged(params);
  let found = findPair(params, from, name, value);
  if (found < 0) return;
  const kept: string[] = [];
  let start: i32 = 0;
  for (; found >= 0; found = findPair(params, start, name, value)) {
    array_extend(kept, pairs, start, found, false);
    start = (found + 2) | 0;
  }
  array_extend(kept, pairs, start, pairs.length, false);
  params.$pairs = kept;
}
