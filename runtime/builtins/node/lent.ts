// Routines as values, for `runtime/modules`, where `$name` is the constant `name`. Those modules pass the right types.

const tick = (callback: unknown): void => nextTick(callback, []);
const warn = (warning: unknown): void => nextTick(showWarning, [warning]);

const codedError = (prototype: unknown, code: unknown, message: unknown): JsObject => {
  if (prototype === TypeErrorPrototype) return makeCodedTypeError(code as string, message as string);
  if (prototype === RangeErrorPrototype) return makeCodedRangeError(code as string, message as string);
  return makeCodedError(code as string, message as string);
};
const invalidArgument = (name: unknown, expected: unknown, value: unknown): never =>
  throwInvalidArgType(name as string, expected as string, value);
const invalidValue = (name: unknown, value: unknown, reason: unknown): never =>
  throwInvalidArgValue(name as string, value, reason as string | undefined);
const outOfRange = (name: unknown, range: unknown, value: unknown): never =>
  throwOutOfRange(name as string, range as string, value);

// Reflection or a computed key in a module would link every built-in. These do not, so they are only for keys that
// are constants in the caller, or for a table: an object that has no built-in among its prototypes.
const assign = (target: unknown, source: unknown): unknown => {
  copyProperties(toObject(target), source, undefined, true);
  return target;
};
const defineProperty = (object: unknown, key: unknown, attributes: unknown): void =>
  definePropertyOrThrow(toObject(object), key as Key, toPropertyDescriptor(attributes));
const tableEntry = (table: unknown, key: unknown): unknown => toObject(table)[key as Key];
const tableKeys = (table: unknown): unknown[] => ownKeys(toObject(table));
/** `undefined` removes the entry. */
const setTableEntry = (table: unknown, key: unknown, value: unknown): void => {
  if (value === undefined) deleteProperty(toObject(table), toPropertyKey(key));
  else toObject(table)[key as Key] = value;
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
  const bytes = given as JsUint8Array;
  return checkStatus(host_fd_read(0, bytes.$viewData, bytes.$viewLength), "read");
};
