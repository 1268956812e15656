// The standard descriptors: the light forms of `process.stdout` and `process.stderr`, `node:tty` and `Javy.IO`.
//
// Writes share the buffer of `console`, so one that fails may show only when that is emptied. The event loop
// therefore checks before it sleeps or ends.

/** Bit `n` is set if descriptor `n` has had writes whose fate is unknown. */
let uncheckedOutputs: i32 = 0;
/** Likewise, if its error is about to be raised. */
let failedOutputs: i32 = 0;

function writeStandard(descriptor: i32, chunk: unknown, encoding: unknown, last: unknown): boolean {
  if (typeof chunk === "string") {
    const isPlain = typeof encoding !== "string" || requireEncoding(encoding) === ENCODING_UTF8;
    if (isPlain) host_write(descriptor, chunk);
    else writeStandardView(descriptor, bufferFromText(chunk, requireEncoding(encoding)));
  } else if (isBufferView(chunk)) {
    writeStandardView(descriptor, chunk as BufferView);
  } else if (chunk === null) {
    throw makeCodedTypeError("ERR_STREAM_NULL_VALUES", "May not write null values to stream");
  } else {
    throwInvalidArgType("chunk", "of type string or an instance of Buffer, TypedArray, or DataView", chunk);
  }
  return finishStandardWrite(descriptor, $isCallable(encoding) ? encoding : last);
}

function finishStandardWrite(descriptor: i32, callback: unknown): boolean {
  if ($isCallable(callback)) host_flush();
  const errno = host_take_output_error(descriptor);
  const error = errno === 0 ? null : makeWriteError(errno);
  if ($isCallable(callback)) nextTick(callback, [error]);
  if (error !== null) failOutput(descriptor, error);
  uncheckedOutputs |= 1 << descriptor;
  outputCheck = checkOutputs;
  holdEventLoop(0);
  return error === null;
}

function writeStandardText(descriptor: i32, text: string): boolean {
  host_write(descriptor, text);
  return finishStandardWrite(descriptor, undefined);
}

function writeStandardView(descriptor: i32, view: BufferView): void {
  const length = viewByteLength(view);
  host_write_bytes(descriptor, view.$viewData, length);
}

function makeWriteError(errno: i32): JsObject {
  return withSystemFields(makeError(`write ${systemErrorCode(errno)}`), errno, "write");
}

/** The error is uncaught, unless a stream has set `onError` to take it. */
function failOutput(descriptor: i32, error: JsObject): void {
  if ((failedOutputs & (1 << descriptor)) !== 0) return;
  failedOutputs |= 1 << descriptor;
  const raise = (): void => {
    failedOutputs &= ~(1 << descriptor);
    const handler = (descriptor === STANDARD_OUTPUT ? standardOutput : standardError).onError;
    if (handler === undefined) throw error;
    $call(handler, undefined, error);
  };
  nextTick(raise, []);
}

const checkOutputs = $function("", function (): void {
  const unchecked = uncheckedOutputs;
  uncheckedOutputs = 0;
  outputCheck = undefined;
  host_flush();
  for (let descriptor = STANDARD_OUTPUT; descriptor <= STANDARD_ERROR; descriptor++) {
    const errno = host_take_output_error(descriptor);
    if (errno !== 0 && (unchecked & (1 << descriptor)) !== 0) failOutput(descriptor, makeWriteError(errno));
  }
  runJobs();
});

function terminalSize(stream: unknown, inRows: boolean): i32 | undefined {
  const size = host_terminal_size(toNumber((stream as JsObject).fd) | 0, inRows);
  return size === 0 ? undefined : size;
}

const StandardStreamPrototype = $object(ObjectPrototype);
$define(StandardStreamPrototype, {
  get isTTY(): true | undefined {
    return host_is_terminal(toNumber((this as JsObject).fd) | 0) ? true : undefined;
  },
  get columns(): i32 | undefined {
    return terminalSize(this, false);
  },
  get rows(): i32 | undefined {
    return terminalSize(this, true);
  },
});

const standardOutput = $object(StandardStreamPrototype);
$define(standardOutput, {
  fd: STANDARD_OUTPUT,
  /** @variant writeOutputText */
  write(chunk: unknown, encoding: unknown, callback: unknown): boolean {
    return writeStandard(STANDARD_OUTPUT, chunk, encoding, callback);
  },
});

const standardError = $object(StandardStreamPrototype);
$define(standardError, {
  fd: STANDARD_ERROR,
  /** @variant writeErrorText */
  write(chunk: unknown, encoding: unknown, callback: unknown): boolean {
    return writeStandard(STANDARD_ERROR, chunk, encoding, callback);
  },
});

function writeOutputText(text: string): boolean {
  return writeStandardText(STANDARD_OUTPUT, text);
}

function writeErrorText(text: string): boolean {
  return writeStandardText(STANDARD_ERROR, text);
}

$define(processModule, { stdout: standardOutput, stderr: standardError });

const ttyModule = $object(ObjectPrototype);
$define(ttyModule, {
  isatty(descriptor: unknown): boolean {
    return typeof descriptor === "number" && descriptor === (descriptor | 0) && host_is_terminal(descriptor | 0);
  },
  /** For `process.stdin`. It gives a function that cancels the wait. */
  _whenReadable(descriptor: unknown, callback: unknown): unknown {
    requireFunctionArg(callback, "callback");
    const reader = whenReadable(fileDescriptor(descriptor), callback);
    return (): void => cancelReader(reader);
  },
  _setRawMode(descriptor: unknown, isRaw: unknown): void {
    checkStatus(host_set_raw_mode(fileDescriptor(descriptor), !!isRaw), "setRawMode");
  },
});

/** Javy's two calls know only the standard descriptors. */
function javyTransfer(descriptor: unknown, bytes: unknown, writes: boolean): i32 {
  if (!(bytes instanceof JsUint8Array)) throwTypeError("Data needs to be an Uint8Array");
  const isKnown = writes ? descriptor === STANDARD_OUTPUT || descriptor === STANDARD_ERROR : descriptor === 0;
  if (!isKnown) throw makeError(`Unsupported file descriptor: ${describe(descriptor)}`);
  const count = writes
    ? host_fd_write(descriptor === STANDARD_OUTPUT ? STANDARD_OUTPUT : STANDARD_ERROR, bytes.$viewData, bytes.$viewLength)
    : host_fd_read(0, bytes.$viewData, bytes.$viewLength);
  return checkStatus(count, writes ? "write" : "read");
}

const javyIo = $object(ObjectPrototype);
$define(javyIo, {
  readSync(descriptor: unknown, bytes: unknown): i32 {
    return javyTransfer(descriptor, bytes, false);
  },
  writeSync(descriptor: unknown, bytes: unknown): i32 {
    return javyTransfer(descriptor, bytes, true);
  },
});
$define(globalObject, { Javy: { IO: javyIo } });
