// The objects that stand for an open file or folder: `FileHandle` and `Dir`.

/** A handle stands for its descriptor. */
function withoutHandle(args: unknown[]): unknown[] {
  const first = argumentAt(args, 0);
  if ($isObject(first) && $prototypeOf(first) === FileHandlePrototype) args[0] = first.fd;
  return args;
}

function readFileWithPromise(args: unknown[]): JsObject {
  return promiseFrom((done: unknown): void => completeRead(argumentAt(args, 0), applying(readFileSync, args), done));
}

/** Calls `action` with the descriptor in front of the arguments. */
function onHandle(handle: unknown, args: unknown[], action: unknown): unknown {
  const descriptor = toObject(handle).fd;
  if (descriptor !== -1) return $call(action, undefined, joinLists([descriptor], args));
  return newSettledPromise(PromiseConstructor, RESUME_THROW, withCode(makeError("file closed"), "EBADF"));
}

function handleOperation(handle: unknown, operation: JsFunction, args: unknown[]): unknown {
  return onHandle(handle, args, (all: unknown[]): JsObject => withPromise(operation, all));
}

/** The result has the count under the first name, and the buffer under the second. */
function transferResult(work: unknown, countName: string, bufferName: string, buffer: unknown): unknown {
  return (): JsObject => {
    const result = $create(null);
    object_append(result, countName, $call(work, undefined), PLAIN);
    object_append(result, bufferName, buffer, PLAIN);
    return result;
  };
}

function handleTransfer(handle: unknown, operation: JsFunction, args: unknown[], count: string, data: string): unknown {
  return onHandle(handle, args, (all: unknown[]): JsObject => {
    return withPromise(transferResult(applying(operation, all), count, data, argumentAt(all, 1)) as JsFunction, []);
  });
}

const closeHandle = $function("close", function (this: unknown): JsObject {
  const handle = toObject(this);
  const descriptor = handle.fd;
  handle.fd = -1;
  return descriptor === -1 ? promiseResolved(undefined) : withPromise(closeSync, [descriptor]);
});

const syncHandle = $function("sync", function (this: unknown): unknown {
  return handleOperation(this, fsyncSync, []);
});

const FileHandlePrototype = $object(ObjectPrototype);
$define(FileHandlePrototype, {
  close: closeHandle,
  [symbolAsyncDispose]: closeHandle,
  sync: syncHandle,
  datasync: syncHandle,
  read(...args: unknown[]): unknown {
    const start = (given: unknown[]): JsObject =>
      promiseFrom((done: unknown): void => {
        const all = readArguments(given);
        completeRead(all[0], transferResult(preparedRead(all), "bytesRead", "buffer", all[1]), done);
      });
    return onHandle(this, args, start);
  },
  readFile(...args: unknown[]): unknown {
    return onHandle(this, args, (all: unknown[]): JsObject => readFileWithPromise(all));
  },
  readv(...args: unknown[]): unknown {
    return handleTransfer(this, readvSync, args, "bytesRead", "buffers");
  },
  write(...args: unknown[]): unknown {
    return handleTransfer(this, writeSync, args, "bytesWritten", "buffer");
  },
  writev(...args: unknown[]): unknown {
    return handleTransfer(this, writevSync, args, "bytesWritten", "buffers");
  },
  writeFile(...args: unknown[]): unknown {
    return handleOperation(this, writeFileSync, args);
  },
  appendFile(...args: unknown[]): unknown {
    return handleOperation(this, appendFileSync, args);
  },
  stat(...args: unknown[]): unknown {
    return handleOperation(this, fstatSync, args);
  },
  truncate(...args: unknown[]): unknown {
    return handleOperation(this, ftruncateSync, args);
  },
  chmod(...args: unknown[]): unknown {
    return handleOperation(this, fchmodSync, args);
  },
  chown(...args: unknown[]): unknown {
    return handleOperation(this, fchownSync, args);
  },
  utimes(...args: unknown[]): unknown {
    return handleOperation(this, futimesSync, args);
  },
});

const openHandle = $function("open", function (path: unknown, flags: unknown, mode: unknown): JsObject {
  const handle = $create(FileHandlePrototype);
  object_append(handle, "fd", $call(openSync, undefined, path, flags, mode), PLAIN);
  return handle;
});

// `Dir`, which reads the whole folder when it is opened.

const symbolEntries = $privateSymbol("entries");

function remainingEntries(folder: unknown): unknown[] {
  const entries = object_peek(toObject(folder), symbolEntries);
  if (entries === undefined) throwInvalidThis("Dir");
  if (entries === null) throw makeCodedError("ERR_DIR_CLOSED", "Directory handle was closed");
  return entries as unknown[];
}

const readDirSync = $function("readSync", function (folder: unknown): unknown {
  const entries = remainingEntries(folder);
  return entries.length > 0 ? array_shift(entries) : null;
});

const closeDirSync = $function("closeSync", function (folder: unknown): void {
  remainingEntries(folder);
  (folder as JsObject)[symbolEntries] = null;
});

function dirOperation(folder: unknown, operation: JsFunction, callback: unknown): unknown {
  return callback === undefined ? withPromise(operation, [folder]) : withCallback(operation, [folder, callback]);
}

const DirPrototype = $object(ObjectPrototype);
$define(DirPrototype, {
  readSync(): unknown {
    return $call(readDirSync, undefined, this);
  },
  closeSync(): void {
    $call(closeDirSync, undefined, this);
  },
  read(callback: unknown): unknown {
    return dirOperation(this, readDirSync, callback);
  },
  close(callback: unknown): unknown {
    return dirOperation(this, closeDirSync, callback);
  },
  [symbolAsyncIterator](): JsObject {
    const step = (wantsMore: boolean): JsObject => {
      const isOpen = object_peek(toObject(this), symbolEntries) !== null;
      const entry = isOpen && wantsMore ? $call(readDirSync, undefined, this) : null;
      if (isOpen && entry === null) $call(closeDirSync, undefined, this);
      return createIterResult(entry ?? undefined, entry === null);
    };
    const iterator = $create(AsyncIteratorPrototype);
    object_append(iterator, "next", (): JsObject => withPromise(step as unknown as JsFunction, [true]), HIDDEN);
    object_append(iterator, "return", (): JsObject => withPromise(step as unknown as JsFunction, [false]), HIDDEN);
    return iterator;
  },
});

const opendirSync = $function("opendirSync", function (given: unknown, options: unknown): JsObject {
  const path = filePath(given, "path");
  const folder = $create(DirPrototype);
  object_append(folder, "path", path, 0);
  object_append(folder, symbolEntries, listFolder(path, fileOptions(options), true, "opendir"), WRITABLE);
  return folder;
});
