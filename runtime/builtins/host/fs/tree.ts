// The operations on folders, names and links.

const MOST_LINKS_FOLLOWED = 40;

function folderEntries(path: string, syscall: string): (string | i32)[] {
  const entries = readFolder(path);
  if (typeof entries === "number") throw makeSystemError(entries, syscall, path);
  for (let i = 0; i < entries.length; i += 2) {
    if (entries[i + 1] === 0) entries[i + 1] = fileFormat(childPath(path, entries[i] as string), false);
  }
  return entries;
}

function listFolder(path: string, options: JsObject, withTypes: boolean, syscall: string): unknown[] {
  const encoding = encodingOption(options, ENCODING_UTF8);
  const isRecursive = booleanOption(options.recursive, "recursive");
  const found: unknown[] = [];
  const folders = [""];
  for (let next = 0; next < folders.length; next++) {
    const folder = next === 0 ? path : plainPath(childPath(path, folders[next]));
    const entries = folderEntries(folder, syscall);
    for (let i = 0; i < entries.length; i += 2) {
      const name = entries[i] as string;
      const format = entries[i + 1] as i32;
      const relative = childPath(folders[next], name);
      const shown = encodedName(withTypes ? name : relative, encoding);
      $push(found, withTypes ? newDirent(shown, format, folder) : shown);
      if (!isRecursive) continue;
      const leadsTo = format === FORMAT_LINK && !withTypes ? fileFormat(childPath(folder, name), true) : format;
      if (leadsTo === FORMAT_FOLDER) $push(folders, relative);
    }
  }
  return found;
}

const readdirSync = $function("readdirSync", function (path: unknown, given: unknown): unknown[] {
  const options = fileOptions(given);
  return listFolder(filePath(path, "path"), options, !!options.withFileTypes, "scandir");
});

/** Makes the folders that are missing, and gives the first of them. */
function makeFolders(path: string, mode: u32): string | undefined {
  const missing = [path];
  let first: string | undefined = undefined;
  let isDescending = false;
  while (missing.length > 0) {
    const folder = missing[missing.length - 1];
    const status = host_make_folder(folder, mode);
    const format = status < 0 ? fileFormat(folder, true) : FORMAT_FOLDER;
    if (format === FORMAT_FOLDER) {
      if (status === 0) first ??= folder;
      inline_array_drop_last(missing);
      isDescending = true;
    } else if (status === ERRNO_NO_ENTRY && !isDescending && parentPath(folder) !== "") {
      $push(missing, parentPath(folder));
    } else {
      throw makeSystemError(status === ERRNO_EXISTS && missing.length > 1 ? ERRNO_NOT_FOLDER : status, "mkdir", path);
    }
  }
  return first;
}

const mkdirSync = $function("mkdirSync", function (given: unknown, modeOrOptions: unknown): string | undefined {
  const path = filePath(given, "path");
  const options: JsObject = $isObject(modeOrOptions) ? modeOrOptions : { mode: modeOrOptions };
  const mode = fileMode(options.mode, "mode", 0o777);
  if (booleanOption(options.recursive, "recursive")) return makeFolders(path, mode);
  checkStatus(host_make_folder(path, mode), "mkdir", path);
  return undefined;
});

const mkdtempSync = $function("mkdtempSync", function (given: unknown, options: unknown): unknown {
  const prefix = filePath(given, "prefix");
  const encoding = encodingOption(fileOptions(options), ENCODING_UTF8);
  const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  for (;;) {
    const random = randomBytes(Uint8ArrayPrototype, 6);
    let path = prefix;
    for (let i = 0; i < 6; i++) path += inline_text_from_unit($charCodeAt(letters, ((random[i] as i32) % 62) | 0));
    const status = host_make_folder(path, 0o700);
    if (status === ERRNO_EXISTS) continue;
    checkStatus(status, "mkdtemp", `${prefix}XXXXXX`);
    return encodedName(path, encoding);
  }
});

const rmdirSync = $function("rmdirSync", function (given: unknown, options?: unknown): void {
  const path = filePath(given, "path");
  const recursive = fileOptions(options).recursive;
  if (recursive !== undefined) throwBadValue("options.recursive", recursive, "is no longer supported");
  checkStatus(host_remove(path, true), "rmdir", path);
});

const unlinkSync = $function("unlinkSync", function (given: unknown): void {
  const path = filePath(given, "path");
  checkStatus(host_remove(path, false), "unlink", path);
});

/** The folder and all below it, each before what it holds, in pairs: a relative path and a format. */
function walkTree(root: string): (string | i32)[] {
  const all: (string | i32)[] = ["", FORMAT_FOLDER];
  for (let next = 0; next < all.length; next += 2) {
    if (all[next + 1] !== FORMAT_FOLDER) continue;
    const entries = folderEntries(childPath(root, all[next] as string), "scandir");
    for (let i = 0; i < entries.length; i += 2) {
      $push(all, childPath(all[next] as string, entries[i] as string));
      $push(all, entries[i + 1]);
    }
  }
  return all;
}

/** An error of Node's own that is reported as those of system calls are. */
function makeTreeError(code: string, message: string, errno: i32, syscall: string, path: string): JsObject {
  const error = makeCodedError(code, message);
  object_append(error, "errno", -errno, PLAIN);
  object_append(error, "syscall", syscall, PLAIN);
  object_append(error, "path", path, PLAIN);
  return error;
}

const rmSync = $function("rmSync", function (given: unknown, givenOptions: unknown): void {
  const path = filePath(given, "path");
  const options = fileOptions(givenOptions);
  const isRecursive = booleanOption(options.recursive, "recursive");
  const format = fileFormat(path, false);
  if (booleanOption(options.force, "force") && format === ERRNO_NO_ENTRY) return;
  if (checkStatus(format, "lstat", path) !== FORMAT_FOLDER) return void $call(unlinkSync, undefined, path);
  if (!isRecursive) {
    const message = `Path is a directory: rm returned EISDIR (is a directory) ${path}`;
    throw makeTreeError("ERR_FS_EISDIR", message, ERRNO_IS_FOLDER, "rm", path);
  }
  const all = walkTree(path);
  for (let i = all.length - 2; i >= 0; i -= 2) {
    const each = i === 0 ? path : childPath(path, all[i] as string);
    checkStatus(host_remove(each, all[i + 1] === FORMAT_FOLDER), "rm", each);
  }
});

const renameSync = $function("renameSync", function (oldPath: unknown, newPath: unknown): void {
  const from = filePath(oldPath, "oldPath");
  const to = filePath(newPath, "newPath");
  checkStatus(host_rename(from, to), "rename", from, to);
});

const linkSync = $function("linkSync", function (existingPath: unknown, newPath: unknown): void {
  const from = filePath(existingPath, "existingPath");
  const to = filePath(newPath, "newPath");
  checkStatus(host_link(from, to, false), "link", from, to);
});

const symlinkSync = $function("symlinkSync", function (target: unknown, path: unknown): void {
  const from = filePath(target, "target");
  const to = filePath(path, "path");
  checkStatus(host_link(from, to, true), "symlink", from, to);
});

function linkText(path: string): string {
  const text = host_read_link(path);
  if (typeof text === "number") throw makeSystemError(text, "readlink", path);
  return text;
}

const readlinkSync = $function("readlinkSync", function (path: unknown, options: unknown): unknown {
  return encodedName(linkText(filePath(path, "path")), encodingOption(fileOptions(options), ENCODING_UTF8));
});

function absolutePath(path: string): string {
  return pathFrom(text_has_at(path, "/", 0) ? "/" : currentDirectory(), path);
}

/** Node's two forms differ in what their errors name. */
function realPath(given: string, isNative: boolean): string {
  let path = absolutePath(given);
  const virtual = virtualPath(path);
  if (virtual !== undefined && isModulePath(virtual)) return virtual;
  for (let end = 0, links = 0; end < path.length; ) {
    const slash = text_index_of(path, "/", (end + 1) | 0);
    end = slash < 0 ? path.length : slash;
    const prefix = text_slice(path, 0, end | 0);
    if (prefix === "/") break;
    const format = links > MOST_LINKS_FOLLOWED ? ERRNO_LOOP : fileFormat(prefix, false);
    checkStatus(format, isNative ? "realpath" : "lstat", isNative ? given : prefix);
    if (format !== FORMAT_LINK) continue;
    path = pathFrom(parentPath(prefix), linkText(prefix) + text_slice(path, end | 0, path.length));
    end = 0;
    links++;
  }
  return path;
}

const realpathSync = $function("realpathSync", function (path: unknown, options: unknown): unknown {
  return encodedName(realPath(filePath(path, "path"), false), encodingOption(fileOptions(options), ENCODING_UTF8));
});
const nativeRealpathSync = $function("native", function (path: unknown, options: unknown): unknown {
  return encodedName(realPath(filePath(path, "path"), true), encodingOption(fileOptions(options), ENCODING_UTF8));
});
$define(realpathSync, { native: nativeRealpathSync });

/** Copies one entry, and says whether it is a folder whose entries should follow. */
function copyEntry(from: string, to: string, options: JsObject): boolean {
  const filter = options.filter;
  const isWanted = filter === undefined || $call(filter, undefined, from, to);
  if (isWanted instanceof JsPromise) throwUnavailable("an asynchronous filter for fs.cp");
  if (!isWanted) return false;
  const fields = statFile(from, !!options.dereference);
  if (typeof fields === "number") throw makeSystemError(fields, "lstat", from);
  const format = fields[STAT_MODE] & FORMAT_MASK;
  if (format === FORMAT_FOLDER) {
    if (!options.recursive) {
      const message = `Recursive option not enabled, cannot copy a directory: ${from}`;
      throw makeTreeError("ERR_FS_EISDIR", message, ERRNO_IS_FOLDER, "cp", from);
    }
    makeFolders(to, (fields[STAT_MODE] & 0o7777) | 0o700);
    return true;
  }
  if (fileFormat(to, false) >= 0) {
    if (options.force === false && options.errorOnExist) {
      throw makeTreeError("ERR_FS_CP_EEXIST", `Target already exists: ${to}`, ERRNO_EXISTS, "cp", to);
    }
    if (options.force === false) return false;
    checkStatus(host_remove(to, false), "unlink", to);
  } else if (parentPath(to) !== "") {
    makeFolders(parentPath(to), 0o777);
  }
  if (format === FORMAT_LINK) {
    const text = linkText(from);
    const target = options.verbatimSymlinks ? text : pathFrom(parentPath(absolutePath(from)), text);
    checkStatus(host_link(target, to, true), "symlink", target, to);
    return false;
  }
  copyFile(from, to, false);
  if (!options.preserveTimestamps) return false;
  setFileTimes(to, true, fields[STAT_ACCESSED] / 1e3, fields[STAT_MODIFIED] / 1e3, "utime");
  return false;
}

const cpSync = $function("cpSync", function (source: unknown, destination: unknown, given: unknown): void {
  const from = filePath(source, "src");
  const to = filePath(destination, "dest");
  const options = fileOptions(given);
  const isInside = text_has_at(absolutePath(to) + "/", childPath(absolutePath(from), ""), 0);
  if (isInside || isSameFile(statFile(from, true), statFile(to, true))) {
    const message = `Cannot copy ${from} to itself or into itself: ${to}`;
    throw makeTreeError("ERR_FS_CP_EINVAL", message, ERRNO_INVALID, "cp", to);
  }
  const pairs = [from, to];
  for (let next = 0; next < pairs.length; next += 2) {
    if (!copyEntry(pairs[next], pairs[next + 1], options)) continue;
    const entries = folderEntries(pairs[next], "scandir");
    for (let i = 0; i < entries.length; i += 2) {
      $push(pairs, childPath(pairs[next], entries[i] as string));
      $push(pairs, childPath(pairs[next + 1], entries[i] as string));
    }
  }
});
