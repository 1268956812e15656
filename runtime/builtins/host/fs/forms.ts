// Turns a synchronous operation into the form with a callback and the form with a promise.
//
// The work is done at once, and its outcome is handed over in the event loop's next phase of I/O. Only a read, which
// may have to wait for another process, is put off until it will not block.

/** Runs `work`, and later gives `done` an error or `null`, and the result. A bad argument throws at once. */
function complete(work: unknown, done: unknown): void {
  let error: unknown = null;
  let result: unknown = undefined;
  try {
    result = $call(work, undefined);
  } catch (thrown) {
    const code = $isObject(thrown) ? thrown.code : undefined;
    const isMisuse = code === "ERR_INVALID_ARG_TYPE" || code === "ERR_INVALID_ARG_VALUE" || code === "ERR_OUT_OF_RANGE";
    if (isMisuse) throw thrown;
    error = thrown;
  }
  queueCompletion((): unknown => $call(done, undefined, error, result));
}

/** As `complete`, for work that reads the file, which is a descriptor or a path. */
function completeRead(file: unknown, work: unknown, done: unknown): void {
  const descriptor = file === "/dev/stdin" ? 0 : file;
  const fields = typeof descriptor === "number" ? statFile(fileDescriptor(descriptor), true) : ERRNO_BAD_DESCRIPTOR;
  const format = typeof fields === "number" ? FORMAT_FILE : fields[STAT_MODE] & FORMAT_MASK;
  if (format === FORMAT_FILE || format === FORMAT_FOLDER) return complete(work, done);
  whenReadable(fileDescriptor(descriptor), (): void => complete(work, done));
}

/** Removes the last argument, which must be a function. */
function takeCallback(args: unknown[]): JsFunction {
  while (args.length > 0 && args[args.length - 1] === undefined) inline_array_drop_last(args);
  const callback = requireFunctionArg(args.length > 1 ? args[args.length - 1] : undefined, "cb");
  inline_array_drop_last(args);
  return callback;
}

function argumentAt(args: unknown[], index: i32): unknown {
  return index < args.length ? args[index] : undefined;
}

function applying(operation: JsFunction, args: unknown[]): unknown {
  return (): unknown => $apply(operation, undefined, args);
}

/** What is absent is not passed at all. */
function callingBack(callback: JsFunction): unknown {
  return (error: unknown, result: unknown): unknown =>
    result === undefined ? $call(callback, undefined, error) : $call(callback, undefined, null, result);
}

/** For reads and writes, whose callbacks get their buffer back. */
function callingBackWith(callback: JsFunction, buffer: unknown): unknown {
  return (error: unknown, count: unknown): unknown => $call(callback, undefined, error, count ?? 0, buffer);
}

function withCallback(operation: JsFunction, args: unknown[]): void {
  complete(applying(operation, args), callingBack(takeCallback(args)));
}

function transferWithCallback(operation: JsFunction, args: unknown[]): void {
  const callback = takeCallback(args);
  complete(applying(operation, args), callingBackWith(callback, argumentAt(args, 1)));
}

/** `start` is given the function that settles the promise. */
function promiseFrom(start: unknown): JsObject {
  const promise = newPromise(PromisePrototype);
  const done = (error: unknown, result: unknown): void =>
    error === null ? resolvePromise(promise, result) : rejectPromise(promise, error);
  try {
    $call(start, undefined, done);
  } catch (error) {
    rejectPromise(promise, error);
  }
  return promise;
}

function withPromise(operation: JsFunction, args: unknown[]): JsObject {
  return promiseFrom((done: unknown): void => complete(applying(operation, args), done));
}

/** The arguments of a read with no buffer, or with it among options, in the usual form. */
function readArguments(args: unknown[]): unknown[] {
  const second = argumentAt(args, 1);
  if (isBufferView(second) || args.length > 2) return args;
  const options = fileOptions(second);
  return [args[0], options.buffer ?? newBuffer(16384), options];
}

function preparedRead(args: unknown[]): unknown {
  return prepareRead(args[0], args[1], argumentAt(args, 2), argumentAt(args, 3), argumentAt(args, 4));
}
