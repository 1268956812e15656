// Running a RegExp once: `exec`, `test` and `Symbol.search`, and the steps that the other methods share.

$define(RegExpPrototype, {
  /** @inline */
  exec(input: unknown): JsObject | null {
    return regExpBuiltinExec(thisRegExp(this, "exec"), toString(input));
  },

  /** @inline */
  test(input: unknown): boolean {
    const regexp = thisRegExpLike(this, "test");
    const text = toString(input);
    return isPlainRegExp(regexp) ? regExpStep(regexp as JsRegExp, text) : regExpExec(regexp, text) !== null;
  },

  [symbolSearch](input: unknown): unknown {
    const regexp = thisRegExpLike(this, "@@search");
    const text = toString(input);
    if (isPlainRegExp(regexp)) {
      return regExpFind((regexp as JsRegExp).$regExpProgram, text, 0) < 0 ? -1 : regexp_bound(0);
    }
    const previous = regexp.lastIndex;
    if (!same_value(previous, 0)) regexp.lastIndex = 0;
    const result = regExpExec(regexp, text);
    if (!same_value(regexp.lastIndex, previous)) regexp.lastIndex = previous;
    return result === null ? -1 : result.index;
  },
});

/**
 * Whether it is a RegExp on which reading `exec`, `flags` and `lastIndex`, and writing the last, can neither run user
 * code nor throw. A method may then skip those steps.
 * @inline
 */
function isPlainRegExp(object: JsObject): boolean {
  return inline_regexp_is_plain(object) && $prototypeOf(object) === RegExpPrototype && $isPristine(RegExpPrototype);
}

function throwRegExpOverflow(): never {
  throwRangeError("Regular expression needs too much memory");
}

/**
 * The end of the match, which becomes the kernel's latest, or -1.
 * @inline
 */
function regExpFind(program: Cell, text: string, start: i32): i32 {
  const end = regexp_search(program, text, start);
  if (end < -1) throwRegExpOverflow();
  return end;
}

/** RegExpBuiltinExec, short of building the result. */
function regExpStep(regexp: JsRegExp, text: string): boolean {
  const lastIndex = textIndex(regexp.lastIndex, 0);
  const moves = regExpHas(regexp, REGEXP_GLOBAL | REGEXP_STICKY);
  const end = regExpFind(regexp.$regExpProgram, text, moves && lastIndex > 0 ? lastIndex : 0);
  if (moves) regexp.lastIndex = end < 0 ? 0 : end;
  return end >= 0;
}

/** @inline */
function regExpBuiltinExec(regexp: JsRegExp, text: string): JsObject | null {
  return regExpStep(regexp, text) ? regexp_result(regexp.$regExpProgram) : null;
}

function regExpExec(regexp: JsObject, text: string): JsObject | null {
  const exec = regexp.exec;
  if (!$isCallable(exec)) return regExpBuiltinExec(thisRegExp(regexp, "exec"), text);
  const result = $call(exec, regexp, text);
  if (result !== null && !$isObject(result)) throwTypeError(`${describe(result)} is not an object or null`);
  return result;
}

function advanceStringIndex(text: string, index: number, unicode: boolean): number {
  return $compact(index + (unicode && index < text.length && textCodePointAt(text, index | 0) > 0xffff ? 2 : 1));
}

/** The text of a match in a global search, which must move on if that is empty. */
function takeGlobalMatch(regexp: JsObject, result: JsObject, text: string, unicode: boolean): string {
  const matched = toString(result[0]);
  if (matched === "") regexp.lastIndex = advanceStringIndex(text, toLength(regexp.lastIndex), unicode);
  return matched;
}
