// The kinds of argument that the functions of `fs` share, and its constants.

const OPEN_WRITE = 1;
const OPEN_BOTH = 2;
const OPEN_CREATE = 0x40;
const OPEN_EXCLUSIVE = 0x80;
const OPEN_TRUNCATE = 0x200;
const OPEN_APPEND = 0x400;
const OPEN_SYNC = 0x101000;

const FORMAT_MASK = 0o170000;
const FORMAT_PIPE = 0o010000;
const FORMAT_CHARACTER_DEVICE = 0o020000;
const FORMAT_FOLDER = 0o040000;
const FORMAT_BLOCK_DEVICE = 0o060000;
const FORMAT_FILE = 0o100000;
const FORMAT_LINK = 0o120000;
const FORMAT_SOCKET = 0o140000;

const COPY_EXCLUSIVE = 1;
const LARGEST_INT32 = 2147483647;
const LARGEST_POSITION = 9007199254740991;
/** In place of a position in a file. */
const AT_CURSOR = -1;
/** In place of an encoding. */
const AS_BYTES = -1;

const fsConstants = {
  __proto__: null,
  F_OK: 0,
  R_OK: 4,
  W_OK: 2,
  X_OK: 1,
  O_RDONLY: 0,
  O_WRONLY: OPEN_WRITE,
  O_RDWR: OPEN_BOTH,
  O_CREAT: OPEN_CREATE,
  O_EXCL: OPEN_EXCLUSIVE,
  O_NOCTTY: 0x100,
  O_TRUNC: OPEN_TRUNCATE,
  O_APPEND: OPEN_APPEND,
  O_NONBLOCK: 0x800,
  O_DSYNC: 0x1000,
  O_SYNC: OPEN_SYNC,
  O_DIRECTORY: 0x10000,
  O_NOFOLLOW: 0x20000,
  S_IFMT: FORMAT_MASK,
  S_IFIFO: FORMAT_PIPE,
  S_IFCHR: FORMAT_CHARACTER_DEVICE,
  S_IFDIR: FORMAT_FOLDER,
  S_IFBLK: FORMAT_BLOCK_DEVICE,
  S_IFREG: FORMAT_FILE,
  S_IFLNK: FORMAT_LINK,
  S_IFSOCK: FORMAT_SOCKET,
  S_IRWXU: 0o700,
  S_IRUSR: 0o400,
  S_IWUSR: 0o200,
  S_IXUSR: 0o100,
  S_IRWXG: 0o70,
  S_IRGRP: 0o40,
  S_IWGRP: 0o20,
  S_IXGRP: 0o10,
  S_IRWXO: 0o7,
  S_IROTH: 0o4,
  S_IWOTH: 0o2,
  S_IXOTH: 0o1,
  COPYFILE_EXCL: COPY_EXCLUSIVE,
  COPYFILE_FICLONE: 2,
};

/** Shows a primitive as the inspector would, without linking it. */
function throwBadValue(name: string, value: unknown, reason: string): never {
  throwInvalidArgText(name, typeof value === "string" ? checkedText(console_quote(value)) : describe(value), reason);
}

function withoutZero(path: string, name: string): string {
  if (text_index_of(path, "\0", 0) >= 0) {
    throwBadValue(name, path, "must be a string, Uint8Array, or URL without null bytes");
  }
  return path;
}

function filePath(value: unknown, name: string): string {
  if (typeof value === "string") return withoutZero(value, name);
  if (value instanceof JsUint8Array) return withoutZero(utf8Text(value, value.$viewLength), name);
  if (isUrlLike(value)) {
    // Not `fileUrlToPath`, which would link the parser.
    return withoutZero(pathOfFileUrl(value.protocol === "file:", value.hostname, toString(value.pathname)), name);
  }
  throwInvalidArgType(name, "of type string or an instance of Buffer or URL", value);
}

function fileDescriptor(value: unknown): i32 {
  return requireIntegerArg(value, "fd", 0, LARGEST_INT32) | 0;
}

function fileMode(value: unknown, name: string, fallback: u32): u32 {
  if (typeof value !== "string") return requireIntegerArg(value ?? fallback, name, 0, 4294967295) >>> 0;
  const mode = toNumber(`0o${value}`);
  if (mode !== mode) throwBadValue(name, value, "must be a 32-bit unsigned integer or an octal string");
  return mode >>> 0;
}

function openFlags(value: unknown): i32 {
  if (typeof value === "number") return requireIntegerArg(value, "flags", -LARGEST_INT32 - 1, LARGEST_INT32) | 0;
  const text = value ?? "r";
  const known = " r rs sr r+ rs+ sr+ w wx xw w+ wx+ xw+ a ax xa as sa a+ ax+ xa+ as+ sa+ ";
  if (typeof text !== "string" || textIncludes(text, " ") || !textIncludes(known, ` ${text} `)) {
    throwBadValue("flags", value, "is invalid");
  }
  let flags = textIncludes(text, "+") ? OPEN_BOTH : textIncludes(text, "r") ? 0 : OPEN_WRITE;
  if (textIncludes(text, "w")) flags |= OPEN_CREATE | OPEN_TRUNCATE;
  if (textIncludes(text, "a")) flags |= OPEN_CREATE | OPEN_APPEND;
  if (textIncludes(text, "x")) flags |= OPEN_EXCLUSIVE;
  return textIncludes(text, "s") ? flags | OPEN_SYNC : flags;
}

/** A string stands for the option `encoding`. */
function fileOptions(value: unknown): JsObject {
  if (value === undefined || value === null || $isCallable(value)) return $create(null);
  if (typeof value === "string") return { encoding: value };
  if (!$isObject(value)) throwInvalidArgType("options", "one of type string or object", value);
  return value;
}

function encodingOption(options: JsObject, fallback: i32): i32 {
  const name = options.encoding;
  if (!name) return fallback;
  const encoding = encodingOf(name);
  if (encoding < 0 && name !== "buffer") throwBadValue("encoding", name, "is invalid encoding");
  return encoding;
}

function booleanOption(value: unknown, name: string): boolean {
  return value !== undefined && requireBooleanArg(value, `options.${name}`);
}

function encodedName(name: string, encoding: i32): unknown {
  if (encoding === ENCODING_UTF8) return name;
  const bytes = utf8Bytes(BufferPrototype, name);
  return encoding === AS_BYTES ? bytes : bytesToText(bytes, 0, bytes.$viewLength, encoding);
}

function filePosition(value: unknown): number {
  if (value === undefined || value === null) return AT_CURSOR;
  if (typeof value !== "number" && typeof value !== "bigint") {
    throwInvalidArgType("position", "one of type bigint or integer", value);
  }
  return requireIntegerArg(typeof value === "bigint" ? bigIntToNumber(value) : value, "position", -1, LARGEST_POSITION);
}

/** In seconds. */
function fileTime(value: unknown, name: string): number {
  const isDate = value instanceof JsDate;
  const seconds = isDate ? value.$dateTime / 1000 : typeof value === "string" ? toNumber(value) : value;
  if (typeof seconds !== "number" || seconds - seconds !== 0) {
    throwInvalidArgType(name, "an instance of Date or an Time in seconds", value);
  }
  return seconds < 0 && typeof value === "number" ? host_now() / 1000 : seconds;
}

function childPath(folder: string, name: string): string {
  return folder === "" || text_has_at(folder, "/", folder.length - 1) ? folder + name : `${folder}/${name}`;
}

/** The folder that holds the path, or "" if it names none. */
function parentPath(path: string): string {
  let end = path.length;
  while (end > 0 && $charCodeAt(path, end - 1) === 0x2f) end--;
  while (end > 0 && $charCodeAt(path, end - 1) !== 0x2f) end--;
  return text_slice(path, 0, end > 1 ? end - 1 : end);
}
