// The standard descriptors: the light forms of `process.stdout` and `process.stderr`, `node:tty` and `Javy.IO`.
//
// A program that does more with a stream than the light form allows gets a real one, which writes through it.
// Writes share the buffer of `console`, so one that fails may show only when that is emptied. The event loop
// therefore checks before it sleeps or ends.

/** Bit `n` is set if descriptor `n` has had writes whose fate is unknown. */
let uncheckedOutputs: i32 = 0;
/** Likewise, if its error is about to be raised. */
let failedOutputs: i32 = 0;

/** Says whether all is well so far. */
function writeStandard(descriptor: i32, chunk: unknown): boolean {
  if (typeof chunk === "string") {
    host_write(descriptor, chunk);
  } else {
    if (!isBufferView(chunk)) throwNotChunk(chunk);
    const length = viewByteLength(chunk);
    host_write_bytes(descriptor, chunk.$viewData, length);
  }
  uncheckedOutputs |= 1 << descriptor;
  outputCheck = checkOutputs;
  holdEventLoop(0);
  return checkOutput(descriptor);
}

/** Unlike `throwInvalidArgType` it runs no user code, which would link several times as much as writing does. */
function throwNotChunk(chunk: unknown): never {
  if (chunk === null) throw makeCodedTypeError("ERR_STREAM_NULL_VALUES", "May not write null values to stream");
  const primitive = chunk === undefined ? "undefined" : `type ${typeOf(chunk)} (${describe(chunk)})`;
  const received = $isObject(chunk) ? `an instance of ${className(chunk)}` : primitive;
  const message = `The "chunk" argument must be of type string or ${VIEW_TYPES}. Received ${received}`;
  throw makeCodedTypeError("ERR_INVALID_ARG_TYPE", message);
}

function checkOutput(descriptor: i32): boolean {
  const errno = host_take_output_error(descriptor);
  if (errno !== 0) failOutput(descriptor, errno);
  return errno === 0;
}

/** The error is uncaught, unless a stream has set `onError` to take it. */
function failOutput(descriptor: i32, errno: i32): void {
  if ((failedOutputs & (1 << descriptor)) !== 0) return;
  failedOutputs |= 1 << descriptor;
  const error = withSystemFields(makeError(`write ${systemErrorCode(errno)}`), errno, "write");
  const raise = (): void => {
    failedOutputs &= ~(1 << descriptor);
    const handler = object_peek(descriptor === STANDARD_OUTPUT ? standardOutput : standardError, "onError");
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
  if ((unchecked & (1 << STANDARD_OUTPUT)) !== 0) checkOutput(STANDARD_OUTPUT);
  if ((unchecked & (1 << STANDARD_ERROR)) !== 0) checkOutput(STANDARD_ERROR);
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
  write(chunk: unknown): boolean {
    return writeStandard(STANDARD_OUTPUT, chunk);
  },
});

const standardError = $object(StandardStreamPrototype);
$define(standardError, {
  fd: STANDARD_ERROR,
  write(chunk: unknown): boolean {
    return writeStandard(STANDARD_ERROR, chunk);
  },
});

$define(processModule, { stdout: standardOutput, stderr: standardError });

const ttyModule = $object(ObjectPrototype);
$define(ttyModule, {
  isatty(descriptor: unknown): boolean {
    return typeof descriptor === "number" && descriptor === (descriptor | 0) && host_is_terminal(descriptor | 0);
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
  const output = descriptor === STANDARD_OUTPUT ? STANDARD_OUTPUT : STANDARD_ERROR;
  const count = writes
    ? host_fd_write(output, bytes.$viewData, bytes.$viewLength)
    : host_fd_read(0, bytes.$viewData, bytes.$viewLength);
  if (count >= 0) return count;
  // Node's names for all the errors would take more room than the rest of this.
  if (count === ERRNO_BROKEN_PIPE) throw withCode(makeError("EPIPE: broken pipe, write"), "EPIPE");
  throw makeError(`Cannot ${writes ? "write" : "read"}: system error ${-count}`);
}

const ERRNO_BROKEN_PIPE = -32;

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
