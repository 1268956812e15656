// `fs.Stats`, `fs.Dirent`, and the operations on what is known about a file.

const STAT_DEVICE = 0;
const STAT_MODE = 1;
const STAT_INODE = 7;
const STAT_SIZE = 8;
const STAT_ACCESSED = 10;
const STAT_MODIFIED = 11;

const symbolFileFormat = $privateSymbol("format");

function hasFormat(receiver: unknown, format: i32): boolean {
  const object = toObject(receiver);
  const mode = object_peek(object, symbolFileFormat) ?? object.mode;
  return (numberOfField(mode) & FORMAT_MASK) === format;
}

function numberOfField(value: unknown): number {
  return typeof value === "bigint" ? bigIntToNumber(value) : toNumber(value);
}

const FileFormatPrototype = $object(ObjectPrototype);
$define(FileFormatPrototype, {
  isFile(): boolean {
    return hasFormat(this, FORMAT_FILE);
  },
  isDirectory(): boolean {
    return hasFormat(this, FORMAT_FOLDER);
  },
  isSymbolicLink(): boolean {
    return hasFormat(this, FORMAT_LINK);
  },
  isFIFO(): boolean {
    return hasFormat(this, FORMAT_PIPE);
  },
  isSocket(): boolean {
    return hasFormat(this, FORMAT_SOCKET);
  },
  isBlockDevice(): boolean {
    return hasFormat(this, FORMAT_BLOCK_DEVICE);
  },
  isCharacterDevice(): boolean {
    return hasFormat(this, FORMAT_CHARACTER_DEVICE);
  },
});

const DirentPrototype = $object(FileFormatPrototype);
const DirentConstructor = $constructor("Dirent", 3, DirentPrototype, function (): never {
  throwUnavailable("new fs.Dirent()");
});

function newDirent(name: unknown, format: i32, folder: string): JsObject {
  const entry = $create(DirentPrototype);
  object_append(entry, "name", name, PLAIN);
  object_append(entry, "parentPath", folder, PLAIN);
  object_append(entry, symbolFileFormat, format, 0);
  return entry;
}

/** Makes the date when it is first read. */
function statsDate(receiver: unknown, name: string): unknown {
  const stats = toObject(receiver);
  const date = $construct(DateConstructor, DateConstructor, $math("floor", numberOfField(stats[name + "Ms"]) + 0.5));
  createDataProperty(stats, name, date);
  return date;
}

const StatsPrototype = $object(FileFormatPrototype);
const StatsConstructor = $constructor("Stats", 14, StatsPrototype, function (): never {
  throwUnavailable("new fs.Stats()");
});
$define(StatsPrototype, {
  get atime(): unknown {
    return statsDate(this, "atime");
  },
  set atime(date: unknown) {
    createDataProperty(toObject(this), "atime", date);
  },
  get mtime(): unknown {
    return statsDate(this, "mtime");
  },
  set mtime(date: unknown) {
    createDataProperty(toObject(this), "mtime", date);
  },
  get ctime(): unknown {
    return statsDate(this, "ctime");
  },
  set ctime(date: unknown) {
    createDataProperty(toObject(this), "ctime", date);
  },
  get birthtime(): unknown {
    return statsDate(this, "birthtime");
  },
  set birthtime(date: unknown) {
    createDataProperty(toObject(this), "birthtime", date);
  },
});

const statsFields = [
  "dev",
  "mode",
  "nlink",
  "uid",
  "gid",
  "rdev",
  "blksize",
  "ino",
  "size",
  "blocks",
  "atimeMs",
  "mtimeMs",
  "ctimeMs",
  "birthtimeMs",
];
const nanosecondFields = ["atimeNs", "mtimeNs", "ctimeNs", "birthtimeNs"];

function statsOf(file: string | i32, followsLink: boolean, given: unknown, syscall: string): JsObject | undefined {
  const options = fileOptions(given);
  const fields = statFile(file, followsLink);
  if (typeof fields === "number") {
    const isAbsent = fields === ERRNO_NO_ENTRY || fields === ERRNO_NOT_FOLDER;
    if (isAbsent && options.throwIfNoEntry === false) return undefined;
    throw makeSystemError(fields, syscall, typeof file === "string" ? file : undefined);
  }
  const stats = $create(StatsPrototype);
  const isBig = options.bigint === true;
  for (let i = 0; i < fields.length; i++) {
    object_append(stats, statsFields[i], isBig ? wholeBigInt(fields[i]) : fields[i], PLAIN);
  }
  for (let i = 0; isBig && i < nanosecondFields.length; i++) {
    object_append(stats, nanosecondFields[i], wholeBigInt(fields[STAT_ACCESSED + i] * 1e6), PLAIN);
  }
  return stats;
}

function wholeBigInt(value: number): unknown {
  return $call(BigIntConstructor, undefined, $math("floor", value));
}

const statSync = $function("statSync", function (path: unknown, options?: unknown): unknown {
  return statsOf(filePath(path, "path"), true, options, "stat");
});
const lstatSync = $function("lstatSync", function (path: unknown, options?: unknown): unknown {
  return statsOf(filePath(path, "path"), false, options, "lstat");
});
const fstatSync = $function("fstatSync", function (fd: unknown, options?: unknown): unknown {
  return statsOf(fileDescriptor(fd), true, options, "fstat");
});

const accessSync = $function("accessSync", function (given: unknown, mode: unknown): void {
  const path = filePath(given, "path");
  checkStatus(accessFile(path, requireIntegerArg(mode ?? 0, "mode", 0, 7) | 0), "access", path);
});

const existsSync = $function("existsSync", function (path: unknown): boolean {
  try {
    return accessFile(filePath(path, "path"), 0) === 0;
  } catch {
    return false;
  }
});

function checkFileStatus(status: i32, syscall: string, file: string | i32): void {
  checkStatus(status, syscall, typeof file === "string" ? file : undefined);
}

function setFileMode(file: string | i32, mode: unknown, syscall: string): void {
  if (typeof mode !== "string") requireNumberArg(mode, "mode");
  checkFileStatus(host_set_mode(file, fileMode(mode, "mode", 0)), syscall, file);
}

const chmodSync = $function("chmodSync", function (path: unknown, mode: unknown): void {
  setFileMode(filePath(path, "path"), mode, "chmod");
});
const fchmodSync = $function("fchmodSync", function (fd: unknown, mode: unknown): void {
  setFileMode(fileDescriptor(fd), mode, "fchmod");
});

function setFileOwner(file: string | i32, followsLink: boolean, uid: unknown, gid: unknown, syscall: string): void {
  const user = requireIntegerArg(uid, "uid", -1, 4294967295) | 0;
  const group = requireIntegerArg(gid, "gid", -1, 4294967295) | 0;
  checkFileStatus(host_set_owner(file, followsLink, user, group), syscall, file);
}

const chownSync = $function("chownSync", function (path: unknown, uid: unknown, gid: unknown): void {
  setFileOwner(filePath(path, "path"), true, uid, gid, "chown");
});
const lchownSync = $function("lchownSync", function (path: unknown, uid: unknown, gid: unknown): void {
  setFileOwner(filePath(path, "path"), false, uid, gid, "lchown");
});
const fchownSync = $function("fchownSync", function (fd: unknown, uid: unknown, gid: unknown): void {
  setFileOwner(fileDescriptor(fd), true, uid, gid, "fchown");
});

function setFileTimes(file: string | i32, followsLink: boolean, atime: unknown, mtime: unknown, syscall: string): void {
  checkFileStatus(host_set_times(file, followsLink, fileTime(atime, "time"), fileTime(mtime, "time")), syscall, file);
}

const utimesSync = $function("utimesSync", function (path: unknown, atime: unknown, mtime: unknown): void {
  setFileTimes(filePath(path, "path"), true, atime, mtime, "utime");
});
const lutimesSync = $function("lutimesSync", function (path: unknown, atime: unknown, mtime: unknown): void {
  setFileTimes(filePath(path, "path"), false, atime, mtime, "lutime");
});
const futimesSync = $function("futimesSync", function (fd: unknown, atime: unknown, mtime: unknown): void {
  setFileTimes(fileDescriptor(fd), true, atime, mtime, "futime");
});
