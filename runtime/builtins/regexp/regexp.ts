// Making RegExp objects, and reading their source and flags.

/**
 * The kernel knows that `lastIndex` follows these two slots.
 * @kind RegExp
 * @spare 1
 */
declare class JsRegExp extends Slots {
  $regExpSource: string;
  $regExpProgram: Cell;
  constructor(prototype: JsObject | null, source: string, program: Cell);
}

// The bits of `aotc_regexp::Flags`, in the order of their letters.
const REGEXP_LETTERS = "dgimsuvy";
const REGEXP_HAS_INDICES = 1;
const REGEXP_GLOBAL = 2;
const REGEXP_IGNORE_CASE = 4;
const REGEXP_MULTILINE = 8;
const REGEXP_DOT_ALL = 16;
const REGEXP_UNICODE = 32;
const REGEXP_UNICODE_SETS = 64;
const REGEXP_STICKY = 128;

const RegExpPrototype = $object(ObjectPrototype);

const RegExpConstructor = $constructor("RegExp", 2, RegExpPrototype, function (pattern: unknown, flags: unknown) {
  const likeRegExp = isRegExp(pattern);
  const called = new.target === undefined;
  if (called && likeRegExp && flags === undefined && (pattern as JsObject).constructor === $callee()) return pattern;
  let source = pattern;
  let letters = flags;
  if (pattern instanceof JsRegExp) {
    source = pattern.$regExpSource;
    if (flags === undefined) letters = regExpLetters(pattern);
  } else if (likeRegExp) {
    source = (pattern as JsObject).source;
    if (flags === undefined) letters = (pattern as JsObject).flags;
  }
  const prototype = called ? RegExpPrototype : getPrototypeFromConstructor(new.target, RegExpPrototype);
  return regExpCreate(prototype, source, letters);
});
$define(globalObject, { RegExp: RegExpConstructor });

$define(RegExpConstructor, {
  escape(text: unknown): string {
    if (typeof text !== "string") throwTypeError("RegExp.escape requires a string");
    return checkedText(regexp_escape(text));
  },

  get [symbolSpecies](): unknown {
    return this;
  },
});

$define(RegExpPrototype, {
  compile(pattern: unknown, flags: unknown): JsObject {
    const regexp = thisRegExp(this, "compile");
    let model: JsRegExp;
    if (pattern instanceof JsRegExp) {
      if (flags !== undefined) throwTypeError("Cannot supply flags when constructing one RegExp from another");
      model = pattern;
    } else {
      model = regExpCreate(RegExpPrototype, pattern, flags);
    }
    regexp.$regExpSource = model.$regExpSource;
    regexp.$regExpProgram = model.$regExpProgram;
    regexp.lastIndex = 0;
    return regexp;
  },

  toString(): string {
    const regexp = thisRegExpLike(this, "toString");
    return `/${toString(regexp.source)}/${toString(regexp.flags)}`;
  },

  get source(): string {
    const source = this === RegExpPrototype ? "" : thisRegExp(this, "source").$regExpSource;
    return source === "" ? "(?:)" : checkedText(regexp_escape_source(source));
  },

  get flags(): string {
    const regexp = thisRegExpLike(this, "flags");
    let letters = "";
    if (regexp.hasIndices) letters += "d";
    if (regexp.global) letters += "g";
    if (regexp.ignoreCase) letters += "i";
    if (regexp.multiline) letters += "m";
    if (regexp.dotAll) letters += "s";
    if (regexp.unicode) letters += "u";
    if (regexp.unicodeSets) letters += "v";
    if (regexp.sticky) letters += "y";
    return letters;
  },

  get hasIndices(): boolean | undefined {
    return regExpFlag(this, REGEXP_HAS_INDICES, "hasIndices");
  },
  get global(): boolean | undefined {
    return regExpFlag(this, REGEXP_GLOBAL, "global");
  },
  get ignoreCase(): boolean | undefined {
    return regExpFlag(this, REGEXP_IGNORE_CASE, "ignoreCase");
  },
  get multiline(): boolean | undefined {
    return regExpFlag(this, REGEXP_MULTILINE, "multiline");
  },
  get dotAll(): boolean | undefined {
    return regExpFlag(this, REGEXP_DOT_ALL, "dotAll");
  },
  get unicode(): boolean | undefined {
    return regExpFlag(this, REGEXP_UNICODE, "unicode");
  },
  get unicodeSets(): boolean | undefined {
    return regExpFlag(this, REGEXP_UNICODE_SETS, "unicodeSets");
  },
  get sticky(): boolean | undefined {
    return regExpFlag(this, REGEXP_STICKY, "sticky");
  },
});

/** @inline */
function regExpFromLiteral(source: string, _flags: string, program: Cell): JsObject {
  return regExpWithProgram(RegExpPrototype, source, program);
}

/** @inline */
function regExpWithProgram(prototype: JsObject, source: string, program: Cell): JsRegExp {
  const regexp = new JsRegExp(prototype, source, program);
  if (!inline_regexp_add_last_index(regexp)) defineFirstLastIndex(regexp);
  return regexp;
}

function defineFirstLastIndex(regexp: JsRegExp): void {
  defineData(regexp, "lastIndex", 0, WRITABLE);
  regexp_note_layout(regexp);
}

/** RegExpAlloc and RegExpInitialize. */
function regExpCreate(prototype: JsObject, pattern: unknown, flags: unknown): JsRegExp {
  const source = pattern === undefined ? "" : toString(pattern);
  return regExpWithProgram(prototype, source, compileRegExp(source, flags === undefined ? "" : toString(flags)));
}

/** Programs by flags and source, since code often builds one pattern over and over. It is dropped when full. */
let regExpPrograms: Cell | undefined = undefined;
const REGEXP_PROGRAMS_KEPT = 256;

function compileRegExp(source: string, flags: string): Cell {
  const bits = regexp_parse_flags(flags);
  if (bits < 0) throwSyntaxError(`Invalid flags supplied to RegExp constructor '${flags}'`);
  let programs = regExpPrograms;
  if (programs === undefined || table_size(programs) >= REGEXP_PROGRAMS_KEPT) regExpPrograms = programs = table_new();
  const key = inline_text_from_unit(bits) + source;
  const known = table_get(programs, key);
  if (!$isHole(known)) return known as Cell;
  const program = regexp_compile(source, bits, frame_stack_room());
  if ($isHole(program)) throwStackOverflow();
  if (typeof program === "string") throwSyntaxError(`Invalid regular expression: /${source}/${flags}: ${program}`);
  table_set(programs, key, program);
  return program;
}

function isRegExp(value: unknown): boolean {
  if (!$isObject(value)) return false;
  const matcher = value[symbolMatch];
  return matcher === undefined ? value instanceof JsRegExp : !!matcher;
}

/** @inline */
function thisRegExp(value: unknown, method: string): JsRegExp {
  if (!(value instanceof JsRegExp)) throwRegExpReceiver(value, method);
  return value;
}

/** @inline */
function thisRegExpLike(value: unknown, method: string): JsObject {
  if (!$isObject(value)) throwRegExpReceiver(value, method);
  return value;
}

function throwRegExpReceiver(value: unknown, method: string): never {
  throwIncompatibleReceiver(`RegExp.prototype.${method}`, value);
}

/** @inline */
function regExpHas(regexp: JsRegExp, bits: i32): boolean {
  return (inline_regexp_flags(regexp.$regExpProgram) & bits) !== 0;
}

function regExpFlag(value: unknown, bit: i32, name: string): boolean | undefined {
  return value === RegExpPrototype ? undefined : regExpHas(thisRegExp(value, name), bit);
}

function regExpLetters(regexp: JsRegExp): string {
  let letters = "";
  for (let i = 0; i < REGEXP_LETTERS.length; i++) {
    if (regExpHas(regexp, 1 << i)) letters += inline_text_from_unit($charCodeAt(REGEXP_LETTERS, i));
  }
  return letters;
}

function hasFlag(flags: string, letter: string): boolean {
  return text_index_of(flags, letter, 0) >= 0;
}

function hasUnicodeFlag(flags: string): boolean {
  return hasFlag(flags, "u") || hasFlag(flags, "v");
}
