// The events of `process`, and the ways in which a program ends.

const STATUS_HANDLER_THREW = 7;

/** By event, a list that is replaced rather than changed. It is made with the first listener. */
let processListeners: JsObject | undefined = undefined;
/** `process.exitCode`. */
let chosenExitCode: number | undefined = undefined;
let isExiting: boolean = false;
let processMaxListeners: number = 10;

function setExitCode(code: number | undefined): void {
  chosenExitCode = code;
  exitStatus = typeof code === "number" ? code & 255 : 0;
}

function chooseExitCode(code: unknown): void {
  if (code === undefined || code === null) return setExitCode(undefined);
  const number = typeof code === "string" && code !== "" ? toNumber(code) : NaN;
  setExitCode(requireIntegerArg(number === number ? number : code, "code", -9007199254740991, 9007199254740991) | 0);
}

/** It goes through `process.emit`, which packages replace to see the program end. */
function emitProcessEvent(args: unknown[]): boolean {
  return !!$apply(processModule.emit, processModule, args);
}

function exitProcess(): never {
  const emitter = exitEmitter;
  exitEmitter = undefined;
  isExiting = true;
  runPhase(emitter);
  host_exit(exitStatus);
}

/** A variable, so that a program that only exits links no emitter. */
let exitEmitter: JsFunction | undefined = undefined;

const emitExitEvent = $function("", function (): void {
  emitProcessEvent(["exit", chosenExitCode ?? 0]);
});

/** Returns only if a listener has dealt with it. */
function handleUncaught(thrown: unknown, origin: string): void {
  try {
    emitProcessEvent(["uncaughtExceptionMonitor", thrown, origin]);
    if (emitProcessEvent(["uncaughtException", thrown, origin])) return;
  } catch (another) {
    reportFatal(another);
    host_exit(STATUS_HANDLER_THREW);
  }
  reportFatal(thrown);
  if (!isExiting || chosenExitCode === undefined) setExitCode(1);
  try {
    exitProcess();
  } catch {
    host_exit(exitStatus);
  }
}

const superviseProgram = $function("", function (first: unknown): never {
  if ($argumentCount() > 0) handleUncaught(first, "uncaughtException");
  for (;;) {
    try {
      if (isExiting) exitProcess();
      runEventLoop();
      emitProcessEvent(["beforeExit", chosenExitCode ?? 0]);
      runJobs();
      if (heldTasks > 0) continue;
      runPhase(outputCheck);
      checkEntrySettled();
      exitProcess();
    } catch (thrown) {
      handleUncaught(thrown, "uncaughtException");
    }
  }
});

const emitRejections = $function("", function (): void {
  const rejected: JsPromise[] = [];
  for (let promise = lastRejected; promise !== undefined; promise = promise.$earlierRejected) $push(rejected, promise);
  lastRejected = undefined;
  for (let i = rejected.length - 1; i >= 0; i--) {
    const reason = rejected[i].$promiseResult;
    if (rejected[i].$promiseHandled) continue;
    try {
      if (emitProcessEvent(["unhandledRejection", reason, rejected[i]])) continue;
    } catch (thrown) {
      handleUncaught(thrown, "uncaughtException");
      continue;
    }
    const isError = $isObject(reason) && hasOwnProperty(reason, "stack");
    handleUncaught(isError ? reason : makeRejectionError(reason), "unhandledRejection");
  }
});

function makeRejectionError(reason: unknown): JsObject {
  const message = `A promise was rejected with the reason "${describe(reason)}", and nothing handled it.`;
  const error = withCode(makeError(message), "ERR_UNHANDLED_REJECTION");
  object_append(error, "name", "UnhandledPromiseRejection", PLAIN);
  return error;
}

function superviseProcess(): void {
  supervisor = superviseProgram;
  rejectionListener = emitRejections;
  warningEmitter = emitWarningEvent;
  if (!isExiting) exitEmitter = emitExitEvent;
  holdEventLoop(0);
}

function listenersOf(event: unknown): unknown[] {
  const all = processListeners;
  return (all === undefined ? undefined : (all[toPropertyKey(event)] as unknown[] | undefined)) ?? [];
}

function setListeners(event: unknown, listeners: unknown[]): void {
  const all = processListeners ?? $create(null);
  processListeners = all;
  if (listeners.length > 0) all[toPropertyKey(event)] = listeners;
  else deleteProperty(all, toPropertyKey(event));
}

/** What the program gave, which `once` wraps. */
function givenListener(listener: unknown): unknown {
  return (listener as JsObject).listener ?? listener;
}

function addProcessListener(event: unknown, listener: unknown, isFirst: boolean, isOnce: boolean): JsObject {
  requireFunctionArg(listener, "listener");
  superviseProcess();
  if (listenersOf("newListener").length > 0) emitProcessEvent(["newListener", event, listener]);
  const added = [isOnce ? onceListener(event, listener) : listener];
  setListeners(event, isFirst ? joinLists(added, listenersOf(event)) : joinLists(listenersOf(event), added));
  return processModule;
}

function onceListener(event: unknown, listener: unknown): unknown {
  let hasRun = false;
  const wrapper = (...args: unknown[]): unknown => {
    if (hasRun) return undefined;
    hasRun = true;
    removeProcessListener(event, wrapper);
    return $apply(listener, processModule, args);
  };
  createDataProperty(wrapper as unknown as JsObject, "listener", listener);
  return wrapper;
}

function removeProcessListener(event: unknown, listener: unknown): void {
  const old = listenersOf(event);
  for (let i = old.length - 1; i >= 0; i--) {
    if (old[i] !== listener && givenListener(old[i]) !== listener) continue;
    setListeners(event, joinLists(array_slice(old, 0, i), array_slice(old, i + 1, old.length)));
    if (listenersOf("removeListener").length > 0) emitProcessEvent(["removeListener", event, givenListener(old[i])]);
    return;
  }
}

function makeWarning(message: string, type: string, code: unknown): JsObject {
  const warning = makeError(message);
  object_append(warning, "name", type, PLAIN);
  if (typeof code === "string") object_append(warning, "code", code, PLAIN);
  return warning;
}

function emitWarning(message: string, type: string, code: string | undefined): void {
  nextTick(showWarning, [makeWarning(message, type, code)]);
}

const showWarning = $function("", function (value: unknown): void {
  const warning = toObject(value);
  const code = warning.code === undefined ? "" : `[${toString(warning.code)}] `;
  const given = warning.detail;
  const detail = typeof given === "string" ? `\n${given}` : "";
  host_write(STANDARD_ERROR, `(node:${host_process_id(false)}) ${code}${errorToString(warning)}${detail}\n`);
  if (warningEmitter !== undefined) $call(warningEmitter as JsFunction, undefined, warning);
});

/** A variable, so that a timer, which can warn, does not link `process`. */
let warningEmitter: JsFunction | undefined = undefined;

const emitWarningEvent = $function("", function (warning: unknown): void {
  emitProcessEvent(["warning", warning]);
});

const processOn = $function("addListener", function (event: unknown, listener: unknown): JsObject {
  return addProcessListener(event, listener, false, false);
});

const processOff = $function("removeListener", function (event: unknown, listener: unknown): JsObject {
  requireFunctionArg(listener, "listener");
  removeProcessListener(event, listener);
  return processModule;
});

$define(processModule, {
  on: processOn,
  addListener: processOn,
  off: processOff,
  removeListener: processOff,
  once(event: unknown, listener: unknown): JsObject {
    return addProcessListener(event, listener, false, true);
  },
  prependListener(event: unknown, listener: unknown): JsObject {
    return addProcessListener(event, listener, true, false);
  },
  prependOnceListener(event: unknown, listener: unknown): JsObject {
    return addProcessListener(event, listener, true, true);
  },
  removeAllListeners(event: unknown): JsObject {
    if ($argumentCount() === 0) processListeners = undefined;
    else setListeners(event, []);
    return processModule;
  },
  emit(event: unknown, ...args: unknown[]): boolean {
    const listeners = listenersOf(event);
    if (listeners.length === 0 && event === "error") throw args.length > 0 ? args[0] : makeError("Unhandled error.");
    for (let i = 0; i < listeners.length; i++) $apply(listeners[i], processModule, args);
    return listeners.length > 0;
  },
  listeners(event: unknown): unknown[] {
    const listeners = listenersOf(event);
    const given: unknown[] = [];
    for (let i = 0; i < listeners.length; i++) $push(given, givenListener(listeners[i]));
    return given;
  },
  rawListeners(event: unknown): unknown[] {
    return joinLists(listenersOf(event), []);
  },
  listenerCount(event: unknown): number {
    return listenersOf(event).length;
  },
  eventNames(): unknown[] {
    return processListeners === undefined ? [] : ownKeys(processListeners as JsObject);
  },
  setMaxListeners(count: unknown): JsObject {
    requireNumberArg(count, "setMaxListeners");
    processMaxListeners = count as number;
    return processModule;
  },
  getMaxListeners(): number {
    return processMaxListeners;
  },

  get exitCode(): unknown {
    return chosenExitCode;
  },
  set exitCode(code: unknown) {
    chooseExitCode(code);
  },
  exit(code: unknown): never {
    if (code !== undefined) chooseExitCode(code);
    exitProcess();
  },
  reallyExit(code: unknown): never {
    host_exit(toNumber(code) & 255);
  },
  nextTick(callback: unknown, ...args: unknown[]): void {
    requireFunctionArg(callback, "callback");
    if (!isExiting) nextTick(callback, args);
  },
  emitWarning(warning: unknown, typeOrOptions?: unknown, givenCode?: unknown): void {
    if ($isObject(warning) && inheritsFrom(warning, ErrorPrototype)) return nextTick(showWarning, [warning]);
    if (typeof warning !== "string") throwInvalidArgType("warning", "of type string or an instance of Error", warning);
    const hasOptions = $isObject(typeOrOptions) && !$isCallable(typeOrOptions);
    const options: JsObject = hasOptions ? typeOrOptions : { type: typeOrOptions, code: givenCode };
    const type = options.type;
    if (type === "DeprecationWarning" && processModule.noDeprecation) return;
    const error = makeWarning(warning, typeof type === "string" && type !== "" ? type : "Warning", options.code);
    if (typeof options.detail === "string") object_append(error, "detail", options.detail, PLAIN);
    nextTick(showWarning, [error]);
  },
});
