// `node:timers/promises`.

function makeAbortError(signal: JsObject): JsObject {
  const error = makeError("The operation was aborted");
  object_append(error, "cause", signal.reason, HIDDEN);
  object_append(error, "code", "ABORT_ERR", PLAIN);
  object_append(error, "name", "AbortError", PLAIN);
  return error;
}

/** The `signal` among the options. It throws if that has been aborted. */
function liveSignal(options: unknown): JsObject | undefined {
  const signal = $isObject(options) ? options.signal : undefined;
  if (signal === undefined) return undefined;
  if (!$isObject(signal) || !("aborted" in signal)) {
    throwInvalidArgType("options.signal", "an instance of AbortSignal", signal);
  }
  if (signal.aborted) throw makeAbortError(signal);
  return signal;
}

/** Applies the options `ref` and `signal` to the timer that `start` makes. Gives a function that ends both. */
function startAbortable(options: unknown, start: unknown, onAbort: unknown): unknown {
  if (options !== undefined) requireObjectArg(options, "options");
  const signal = liveSignal(options);
  const holds = options === undefined ? undefined : (options as JsObject).ref;
  if (holds !== undefined) requireBooleanArg(holds, "options.ref");
  const timer = $call(start, undefined) as Timer;
  setTimerHolds(timer, holds !== false);
  const abort = (): void => {
    $call(end, undefined);
    $call(onAbort, undefined, makeAbortError(signal as JsObject));
  };
  const end = (): void => {
    clearTimer(timer);
    if (signal !== undefined) $call(signal.removeEventListener, signal, "abort", abort);
  };
  if (signal !== undefined) $call(signal.addEventListener, signal, "abort", abort);
  return end;
}

/** The delay is the hole for an immediate. */
function timerPromise(delay: unknown, value: unknown, options: unknown): JsObject {
  const promise = newPromise(PromisePrototype);
  try {
    if (!$isHole(delay) && delay !== undefined) requireNumberArg(delay, "delay");
    const isImmediate = $isHole(delay);
    const after = $isHole(delay) ? 0 : delay;
    const fire = (): void => {
      $call(end, undefined);
      resolvePromise(promise, value);
    };
    const start = (): Timer => (isImmediate ? startImmediate(fire, []) : startTimeout(fire, after, [], false));
    const end: unknown = startAbortable(options, start, (error: unknown): void => rejectPromise(promise, error));
  } catch (error) {
    rejectPromise(promise, error);
  }
  return promise;
}

/** An asynchronous iterator, whose interval starts at the first request. Ticks that nobody waits for are kept. */
function intervalIterator(delay: unknown, value: unknown, options: unknown): JsObject {
  const requests: JsPromise[] = [];
  let ticks = 0;
  let end: unknown = undefined;
  let isOver = false;
  let failure: unknown = undefined;
  const serve = (): void => {
    while (requests.length > 0 && (ticks > 0 || isOver)) {
      const request = array_shift(requests) as JsPromise;
      if (ticks > 0) {
        ticks--;
        resolvePromise(request, createIterResult(value, false));
      } else if (failure === undefined) {
        resolvePromise(request, createIterResult(undefined, true));
      } else {
        rejectPromise(request, failure);
        failure = undefined;
      }
    }
  };
  const tick = (): void => {
    ticks++;
    $call(serve, undefined);
  };
  const stop = (error: unknown): void => {
    isOver = true;
    failure = error;
    $call(serve, undefined);
  };
  const next = (): JsObject => {
    const request = newPromise(PromisePrototype);
    $push(requests, request);
    try {
      if (end === undefined && !isOver) end = startAbortable(options, () => startTimeout(tick, delay, [], true), stop);
    } catch (error) {
      $call(stop, undefined, error);
    }
    $call(serve, undefined);
    return request;
  };
  const finish = (result: unknown): JsObject => {
    if (end !== undefined) $call(end, undefined);
    ticks = 0;
    $call(stop, undefined, undefined);
    return promiseResolved(createIterResult(result, true));
  };
  const iterator = $create(AsyncIteratorPrototype);
  object_append(iterator, "next", next, HIDDEN);
  object_append(iterator, "return", finish, HIDDEN);
  return iterator;
}

const promisedTimeout = $function("setTimeout", function (delay: unknown, value: unknown, options?: unknown) {
  return timerPromise(delay, value, options);
});
const promisedImmediate = $function("setImmediate", function (value: unknown, options?: unknown): JsObject {
  return timerPromise($hole, value, options);
});
$define(setTimeoutFunction, { [symbolPromisifyCustom]: promisedTimeout });
$define(setImmediateFunction, { [symbolPromisifyCustom]: promisedImmediate });

const timerScheduler = $object(ObjectPrototype);
$define(timerScheduler, {
  wait(delay: unknown, options?: unknown): JsObject {
    return timerPromise(delay, undefined, options);
  },
  yield(): JsObject {
    return timerPromise($hole, undefined, undefined);
  },
});

const timers_promisesModule = $object(ObjectPrototype);
$define(timers_promisesModule, {
  setTimeout: promisedTimeout,
  setImmediate: promisedImmediate,
  setInterval(delay: unknown, value: unknown, options?: unknown): JsObject {
    return intervalIterator(delay, value, options);
  },
  scheduler: timerScheduler,
});
