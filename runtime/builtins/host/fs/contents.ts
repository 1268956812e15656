// The operations on what a file holds.

const FILE_CHUNK_BYTES = 65536;
const VIEW_TYPES = "an instance of Buffer, TypedArray, or DataView";

const openSync = $function("openSync", function (given: unknown, flags: unknown, mode: unknown): i32 {
  const path = filePath(given, "path");
  return checkStatus(openFile(path, openFlags(flags), fileMode(mode, "mode", 0o666)), "open", path);
});

const closeSync = $function("closeSync", function (fd: unknown): void {
  checkStatus(closeFile(fileDescriptor(fd)), "close");
});

/** Calls `action` with a descriptor: the file itself if it is one, and otherwise one that is open meanwhile. */
function withFile(file: unknown, flags: unknown, mode: unknown, action: unknown): unknown {
  if (typeof file === "number" && file === (file | 0)) return $call(action, undefined, fileDescriptor(file));
  const descriptor = $call(openSync, undefined, file, flags, mode) as i32;
  try {
    return $call(action, undefined, descriptor);
  } finally {
    closeFile(descriptor);
  }
}

/** Checks all of the arguments, and gives a function that does the read. */
function prepareRead(fd: unknown, view: unknown, offset: unknown, length: unknown, position: unknown): unknown {
  const descriptor = fileDescriptor(fd);
  if (!isBufferView(view)) throwInvalidArgType("buffer", VIEW_TYPES, view);
  if ($isObject(offset)) return prepareRead(fd, view, offset.offset, offset.length, offset.position);
  const start = requireIntegerArg(offset ?? 0, "offset", 0, LARGEST_POSITION);
  const count = toNumber(length ?? viewByteLength(view) - start) | 0;
  const from = filePosition(position);
  checkReadRange(view, start, count);
  return (): i32 => {
    // The buffer may have shrunk since.
    checkReadRange(view, start, count);
    return count === 0 ? 0 : checkStatus(readInto(descriptor, view, start | 0, count, from), "read");
  };
}

function checkReadRange(view: BufferView, start: number, count: i32): void {
  const room = viewByteLength(view) - start;
  if (count < 0) throwOutOfRange("length", ">= 0", count);
  if (count > 0 && count > room) throwOutOfRange("length", `<= ${room}`, count);
}

const readSync = $function(
  "readSync",
  function (fd: unknown, view: unknown, offset: unknown, length: unknown, position: unknown): unknown {
    return $call(prepareRead(fd, view, offset, length, position), undefined);
  },
);

/** The range is in bytes, and lies within the view. */
function writeFrom(descriptor: i32, view: BufferView, start: i32, length: i32, position: unknown): i32 {
  if (typeof position === "number" && position >= 0) {
    return checkStatus(host_fd_write_at(descriptor, (view.$viewData + start) | 0, length, position), "write");
  }
  return checkStatus(host_fd_write(descriptor, (view.$viewData + start) | 0, length), "write");
}

function writeView(descriptor: i32, view: BufferView, offset: unknown, length: unknown, position: unknown): i32 {
  if ($isObject(offset)) return writeView(descriptor, view, offset.offset, offset.length, offset.position);
  const size = viewByteLength(view);
  const start = requireIntegerArg(offset ?? 0, "offset", 0, LARGEST_POSITION);
  if (start > size) throwOutOfRange("offset", `<= ${size}`, start);
  const count = typeof length === "number" ? length : size - start;
  if (count > size - start) throwOutOfRange("length", `<= ${size - start}`, count);
  if (count < 0) throwOutOfRange("length", ">= 0", count);
  return writeFrom(descriptor, view, start | 0, requireIntegerArg(count, "length", 0, LARGEST_INT32) | 0, position);
}

function dataBytes(data: unknown, encoding: i32, name: string): BufferView {
  if (isBufferView(data)) return data;
  if (typeof data !== "string") throwInvalidArgType(name, `of type string or ${VIEW_TYPES}`, data);
  return bufferFromText(data, encoding < 0 ? ENCODING_UTF8 : encoding);
}

/** After a string come only a position and an encoding. */
const writeSync = $function(
  "writeSync",
  function (fd: unknown, data: unknown, third: unknown, fourth: unknown, position: unknown): i32 {
    const descriptor = fileDescriptor(fd);
    if (isBufferView(data)) return writeView(descriptor, data, third, fourth, position);
    const bytes = dataBytes(data, encodingOf(fourth), "buffer");
    return writeFrom(descriptor, bytes, 0, viewByteLength(bytes), third);
  },
);

/** Applies `readSync` or `writeSync` to each buffer, until one is not wholly used. */
function transferEach(operation: JsFunction, fd: unknown, buffers: unknown, position: unknown): number {
  if (!$isArray(buffers)) throwInvalidArgType("buffers", "an ArrayBufferView[]", buffers);
  let total = 0;
  for (let i = 0; i < buffers.length; i++) {
    const view = buffers[i];
    if (!isBufferView(view)) throwInvalidArgType("buffers", "an ArrayBufferView[]", buffers);
    const at = typeof position === "number" && position >= 0 ? position + total : null;
    const count = $call(operation, undefined, fd, view, 0, undefined, at) as i32;
    total += count;
    if (count < viewByteLength(view)) break;
  }
  return total;
}

const readvSync = $function("readvSync", function (fd: unknown, buffers: unknown, position: unknown): number {
  return transferEach(readSync, fd, buffers, position);
});
const writevSync = $function("writevSync", function (fd: unknown, buffers: unknown, position: unknown): number {
  return transferEach(writeSync, fd, buffers, position);
});

function readToEnd(descriptor: i32, encoding: i32): unknown {
  const fields = statFile(descriptor, true);
  // Zero says that the size is not known, as of a pipe.
  const size = typeof fields !== "number" && (fields[STAT_MODE] & FORMAT_MASK) === FORMAT_FILE ? fields[STAT_SIZE] : 0;
  if (size > LARGEST_INT32) {
    throw makeCodedRangeError("ERR_FS_FILE_TOO_LARGE", `File size (${size}) is greater than 2 GiB`);
  }
  let bytes = newBuffer(size === 0 ? FILE_CHUNK_BYTES : size);
  let length: i32 = 0;
  while (size === 0 || length < size) {
    if (length === bytes.$viewLength) {
      const larger = newBuffer(2 * length);
      buffer_copy(larger.$viewData, bytes.$viewData, length);
      bytes = larger;
    }
    const count = checkStatus(readInto(descriptor, bytes, length, (bytes.$viewLength - length) | 0, AT_CURSOR), "read");
    if (count === 0) break;
    length = (length + count) | 0;
  }
  if (encoding !== AS_BYTES) return bytesToText(bytes, 0, length, encoding);
  return length === bytes.$viewLength ? bytes : copyOfBytes(BufferPrototype, bytes, 0, length);
}

const readFileSync = $function("readFileSync", function (file: unknown, given: unknown): unknown {
  const options = fileOptions(given);
  const encoding = encodingOption(options, AS_BYTES);
  liveSignal(options);
  return withFile(file, options.flag, undefined, (descriptor: i32): unknown => readToEnd(descriptor, encoding));
});

function writeWholeFile(file: unknown, data: unknown, given: unknown, flag: string): void {
  const options = fileOptions(given);
  const bytes = dataBytes(data, encodingOption(options, ENCODING_UTF8), "data");
  liveSignal(options);
  withFile(file, options.flag || flag, options.mode, (descriptor: i32): void => {
    writeFrom(descriptor, bytes, 0, viewByteLength(bytes), null);
    if (options.flush) checkStatus(host_sync(descriptor), "fsync");
  });
}

const writeFileSync = $function("writeFileSync", function (file: unknown, data: unknown, options: unknown): void {
  writeWholeFile(file, data, options, "w");
});
const appendFileSync = $function("appendFileSync", function (file: unknown, data: unknown, options: unknown): void {
  writeWholeFile(file, data, options, "a");
});

const ftruncateSync = $function("ftruncateSync", function (fd: unknown, given?: unknown): void {
  const length = requireIntegerArg(given ?? 0, "len", -LARGEST_POSITION, LARGEST_POSITION);
  checkStatus(host_truncate(fileDescriptor(fd), $math("max", length, 0)), "ftruncate");
});
const truncateSync = $function("truncateSync", function (path: unknown, length: unknown): void {
  withFile(filePath(path, "path"), "r+", undefined, (fd: i32): unknown => $call(ftruncateSync, undefined, fd, length));
});

const fsyncSync = $function("fsyncSync", function (fd: unknown): void {
  checkStatus(host_sync(fileDescriptor(fd)), "fsync");
});

function isSameFile(left: number[] | i32, right: number[] | i32): boolean {
  if (typeof left === "number" || typeof right === "number" || left[STAT_INODE] === 0) return false;
  return left[STAT_INODE] === right[STAT_INODE] && left[STAT_DEVICE] === right[STAT_DEVICE];
}

/** Gives zero or an error. */
function copyOpenFile(source: i32, to: string, exclusive: boolean): i32 {
  const fields = statFile(source, true);
  if (typeof fields === "number") return fields;
  if ((fields[STAT_MODE] & FORMAT_MASK) === FORMAT_FOLDER) return ERRNO_IS_FOLDER;
  if (!exclusive && isSameFile(fields, statFile(to, true))) return 0;
  // An embedded file is read-only only by where it lies.
  const mode = (fields[STAT_MODE] & 0o7777) | (openEmbeddedFile(source) === undefined ? 0 : 0o200);
  const target = openFile(to, OPEN_WRITE | OPEN_CREATE | (exclusive ? OPEN_EXCLUSIVE : OPEN_TRUNCATE), mode);
  if (target < 0) return target;
  host_set_mode(target, mode);
  const chunk = newBytes(Uint8ArrayPrototype, FILE_CHUNK_BYTES);
  let status: i32;
  do {
    status = readInto(source, chunk, 0, FILE_CHUNK_BYTES, AT_CURSOR);
    if (status > 0) status = host_fd_write(target, chunk.$viewData, status);
  } while (status > 0);
  closeFile(target);
  return status;
}

function copyFile(from: string, to: string, exclusive: boolean): void {
  const source = checkStatus(openFile(from, 0, 0), "copyfile", from, to);
  const status = copyOpenFile(source, to, exclusive);
  closeFile(source);
  checkStatus(status, "copyfile", from, to);
}

const copyFileSync = $function("copyFileSync", function (from: unknown, to: unknown, given: unknown): void {
  const mode = requireIntegerArg(given ?? 0, "mode", 0, 7);
  copyFile(filePath(from, "src"), filePath(to, "dest"), (mode & COPY_EXCLUSIVE) !== 0);
});
