// `Symbol.match`, `Symbol.matchAll` with its iterator, and `Symbol.split`.

$define(RegExpPrototype, {
  [symbolMatch](input: unknown): unknown {
    const regexp = thisRegExpLike(this, "@@match");
    const text = toString(input);
    if (!isPlainRegExp(regexp)) return matchByProtocol(regexp, text);
    const plain = regexp as JsRegExp;
    if (!regExpHas(plain, REGEXP_GLOBAL)) return regExpBuiltinExec(plain, text);
    plain.lastIndex = 0;
    const matches = regexp_match_all(plain.$regExpProgram, text);
    if ($isHole(matches)) throwRegExpOverflow();
    return matches;
  },

  [symbolMatchAll](input: unknown): JsObject {
    const regexp = thisRegExpLike(this, "@@matchAll");
    const text = toString(input);
    const species = speciesConstructor(regexp, RegExpConstructor);
    const flags = toString(regexp.flags);
    const matcher = $construct(species, species, regexp, flags);
    matcher.lastIndex = toLength(regexp.lastIndex);
    return new JsMatchIterator(MatchIteratorPrototype, matcher, text, hasFlag(flags, "g"), hasUnicodeFlag(flags));
  },

  [symbolSplit](input: unknown, limit: unknown): unknown[] {
    const regexp = thisRegExpLike(this, "@@split");
    const text = toString(input);
    if ($isObject(limit) || !isPlainRegExp(regexp) || !$isPristine(RegExpConstructor)) {
      return splitByProtocol(regexp, text, limit);
    }
    const most = splitLimit(limit);
    if (most === 0) return [];
    const pieces = regexp_split((regexp as JsRegExp).$regExpProgram, text, most);
    if ($isHole(pieces)) throwRegExpOverflow();
    return pieces;
  },
});

function matchByProtocol(regexp: JsObject, text: string): unknown {
  const flags = toString(regexp.flags);
  if (!hasFlag(flags, "g")) return regExpExec(regexp, text);
  const unicode = hasUnicodeFlag(flags);
  regexp.lastIndex = 0;
  const matches: string[] = [];
  for (let result = regExpExec(regexp, text); result !== null; result = regExpExec(regexp, text)) {
    $push(matches, takeGlobalMatch(regexp, result, text, unicode));
  }
  return matches.length === 0 ? null : matches;
}

function splitByProtocol(regexp: JsObject, text: string, limit: unknown): unknown[] {
  const species = speciesConstructor(regexp, RegExpConstructor);
  const flags = toString(regexp.flags);
  const unicode = hasUnicodeFlag(flags);
  const splitter = $construct(species, species, regexp, hasFlag(flags, "y") ? flags : `${flags}y`);
  const most = splitLimit(limit);
  const pieces: unknown[] = [];
  if (most === 0 || (text === "" && regExpExec(splitter, text) !== null)) return pieces;
  let pieceStart: i32 = 0;
  let position: i32 = 0;
  while (position < text.length) {
    splitter.lastIndex = position;
    const result = regExpExec(splitter, text);
    const end = result === null ? pieceStart : clampTextIndex(textIndex(splitter.lastIndex, 0), text.length);
    if (result === null || end === pieceStart) {
      position = advanceStringIndex(text, position, unicode) | 0;
      continue;
    }
    $push(pieces, text_slice(text, pieceStart, position));
    if (pieces.length === most) return pieces;
    const count = lengthOfArrayLike(result);
    for (let i = 1; i < count; i++) {
      $push(pieces, result[i]);
      if (pieces.length === most) return pieces;
    }
    pieceStart = position = end;
  }
  $push(pieces, text_slice(text, pieceStart, text.length));
  return pieces;
}

/** @kind RegExpStringIterator */
declare class JsMatchIterator extends Slots {
  /** `undefined` once it is done. */
  $iteratingRegExp: JsObject | undefined;
  $matchedText: string;
  $matchesGlobally: boolean;
  $matchesUnicode: boolean;
  constructor(prototype: JsObject, regexp: JsObject, text: string, global: boolean, unicode: boolean);
}

const MatchIteratorPrototype = $object(IteratorPrototype);
$define(MatchIteratorPrototype, {
  next(): JsObject {
    if (!(this instanceof JsMatchIterator)) throwIncompatibleReceiver("%RegExpStringIterator%.prototype.next", this);
    const regexp = this.$iteratingRegExp;
    if (regexp === undefined) return createIterResult(undefined, true);
    const text = this.$matchedText;
    const result = regExpExec(regexp, text);
    if (result !== null && this.$matchesGlobally) takeGlobalMatch(regexp, result, text, this.$matchesUnicode);
    else this.$iteratingRegExp = undefined;
    return createIterResult(result ?? undefined, result === null);
  },
  [symbolToStringTag]: $readonly("RegExp String Iterator"),
});
