// `Symbol.replace`: in the kernel for a plain RegExp and a template, and step by step otherwise.

$define(RegExpPrototype, {
  [symbolReplace](input: unknown, replacement: unknown): string {
    const regexp = thisRegExpLike(this, "@@replace");
    const text = toString(input);
    const replacer = $isCallable(replacement) ? replacement : toString(replacement);
    if (!isPlainRegExp(regexp)) return replaceByProtocol(regexp, text, replacer);
    const plain = regexp as JsRegExp;
    const program = plain.$regExpProgram;
    if (regExpHas(plain, REGEXP_GLOBAL)) {
      plain.lastIndex = 0;
      if (regExpFind(program, text, 0) < 0) return text;
    } else if (!regExpStep(plain, text)) {
      return text;
    }
    if (typeof replacer !== "string") return replaceFromLatestMatch(program, text, replacer);
    const result = regexp_replace(program, replacer);
    if ($isHole(result)) throwRegExpOverflow();
    return result;
  },
});

/** All matches are found before the first call, which the legacy statics can show. */
function replaceFromLatestMatch(program: Cell, text: string, replacer: JsFunction): string {
  const count = regexp_capture_count();
  const found = regexp_replacer_arguments(program);
  if ($isHole(found)) throwRegExpOverflow();
  let result = "";
  let copied: i32 = 0;
  for (let at: i32 = 0; at < found.length; at = (at + count + 2) | 0) {
    const matched = found[at] as string;
    const position = found[at + count] as i32;
    const groups = found[at + count + 1];
    let replacement: string;
    if (count === 1) {
      replacement = toString($call(replacer, undefined, matched, position, text));
    } else if (count === 2 && groups === undefined) {
      replacement = toString($call(replacer, undefined, matched, found[at + 1], position, text));
    } else {
      const captures: unknown[] = [];
      for (let group = 0; group < count; group++) $push(captures, found[at + group]);
      replacement = callReplacer(replacer, text, position, captures, groups);
    }
    result += text_slice(text, copied, position) + replacement;
    copied = (position + matched.length) | 0;
  }
  return result + text_slice(text, copied, text.length);
}

function replaceByProtocol(regexp: JsObject, text: string, replacer: JsFunction | string): string {
  const flags = toString(regexp.flags);
  const global = hasFlag(flags, "g");
  const unicode = hasUnicodeFlag(flags);
  if (global) regexp.lastIndex = 0;
  const matches: JsObject[] = [];
  for (let match = regExpExec(regexp, text); match !== null; match = regExpExec(regexp, text)) {
    $push(matches, match);
    if (!global) break;
    takeGlobalMatch(regexp, match, text, unicode);
  }
  let result = "";
  let copied: i32 = 0;
  for (let i = 0; i < matches.length; i++) {
    const match = matches[i];
    const count = lengthOfArrayLike(match);
    const matched = toString(match[0]);
    const position = clampTextIndex(textIndex(match.index, 0), text.length);
    const captures: unknown[] = [matched];
    for (let group = 1; group < count; group++) {
      const capture = match[group];
      $push(captures, capture === undefined ? undefined : toString(capture));
    }
    const replacement =
      typeof replacer === "string"
        ? substituteCaptures(replacer, text, position, captures, match.groups)
        : callReplacer(replacer, text, position, captures, match.groups);
    if (position >= copied) {
      result += text_slice(text, copied, position) + replacement;
      copied = (position + matched.length) | 0;
    }
  }
  return copied < text.length ? result + text_slice(text, copied, text.length) : result;
}

function substituteCaptures(template: string, text: string, at: i32, captures: unknown[], groups: unknown): string {
  const named = groups === undefined ? undefined : namedCapturesFor(template, toObject(groups));
  return checkedText(text_substitute(template, text, at, captures, named));
}

function callReplacer(replacer: JsFunction, text: string, position: i32, captures: unknown[], groups: unknown): string {
  $push(captures, position);
  $push(captures, text);
  if (groups !== undefined) $push(captures, groups);
  return toString($apply(replacer, undefined, captures));
}

function namedCapturesFor(template: string, groups: JsObject): unknown[] {
  const names = text_template_names(template);
  const values: unknown[] = [];
  for (let i = 0; i < names.length; i++) {
    const value = groups[names[i]];
    $push(values, value === undefined ? undefined : toString(value));
  }
  return values;
}
