// Routines as values, for `runtime/modules`, where `$name` is the constant `name`.
//
// Those modules call built-ins that a program may have replaced, so nothing that they pass is trusted.

const tick = (callback: unknown): void => nextTick(callback, []);
const warn = (warning: unknown): void => nextTick(showWarning, [warning]);

const codedError = (prototype: unknown, code: unknown, message: unknown): JsObject => {
  const text = toString(message);
  if (prototype === TypeErrorPrototype) return makeCodedTypeError(toString(code), text);
  if (prototype === RangeErrorPrototype) return makeCodedRangeError(toString(code), text);
  return makeCodedError(toString(code), text);
};
const invalidArgument = (name: unknown, expected: unknown, value: unknown): never =>
  throwInvalidArgType(toString(name), toString(expected), value);
const invalidValue = (name: unknown, value: unknown, reason: unknown): never =>
  throwInvalidArgValue(toString(name), value, reason === undefined ? undefined : toString(reason));
const outOfRange = (name: unknown, range: unknown, value: unknown): never =>
  throwOutOfRange(toString(name), toString(range), value);

// Reflection or a computed key in a module would link every built-in. These do not, so they are only for keys that
// are constants in the caller, or for a table: an object that has no built-in among its prototypes.
const assign = (target: unknown, source: unknown): unknown => {
  copyProperties(toObject(target), source, undefined, true);
  return target;
};
const defineProperty = (object: unknown, key: unknown, attributes: unknown): void =>
  definePropertyOrThrow(toObject(object), toPropertyKey(key), toPropertyDescriptor(attributes));
const tableEntry = (table: unknown, key: unknown): unknown => toObject(table)[toPropertyKey(key)];
const tableKeys = (table: unknown): unknown[] => ownKeys(toObject(table));
/** `undefined` removes the entry. */
const setTableEntry = (table: unknown, key: unknown, value: unknown): void => {
  if (value === undefined) deleteProperty(toObject(table), toPropertyKey(key));
  else toObject(table)[toPropertyKey(key)] = value;
};

/** The method by which an `EventTarget` gives its listeners. */
const listListeners = $symbol("kListeners");

/** Calls back when standard input can be read, and gives a function that cancels that. */
const awaitInput = (callback: unknown, keepsRunning: unknown): unknown => {
  const released = keepsRunning ? 0 : 1;
  const reader = whenReadable(0, (): void => {
    holdEventLoop(released);
    $call(callback, undefined);
  });
  holdEventLoop(-released | 0);
  return (): void => {
    if (reader.$readerCallback !== undefined) holdEventLoop(released);
    cancelReader(reader);
  };
};

/** Gives the count of bytes, which is zero at the end. */
const readInput = (given: unknown): i32 => {
  const bytes = requireBytesArg(given, "buffer");
  return checkStatus(host_fd_read(0, bytes.$viewData, bytes.$viewLength), "read");
};
