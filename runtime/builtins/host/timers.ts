// Timeouts, intervals and immediates, as globals and as `node:timers`.
//
// Timers wait in a binary heap, ordered by when they are due and then by when they were started.

const LONGEST_DELAY = 2147483647;
const NOT_WAITING = -1;

/** The state behind a `Timeout` or an `Immediate`. */
declare class Timer extends Slots {
  $timerHandle: JsObject;
  /** It is `undefined` once the timer is cleared. */
  $timerCallback: unknown;
  $timerArguments: unknown[];
  /** Zero for an immediate. */
  $timerDelay: number;
  $timerRepeats: boolean;
  /** Whether it keeps the program running. */
  $timerHolds: boolean;
  /** Its index in the heap, zero for a waiting immediate, or `NOT_WAITING`. */
  $timerPlace: i32;
  $timerDue: number;
  $timerTurn: number;
  /** Zero until the program converts it to a number. */
  $timerId: number;
  constructor(
    prototype: null,
    handle: JsObject,
    callback: unknown,
    args: unknown[],
    delay: number,
    repeats: boolean,
    holds: boolean,
    place: i32,
    due: number,
    turn: number,
    id: number,
  );
}

const symbolTimer = $privateSymbol("timer");
const timerHeap: Timer[] = [];
const waitingImmediates: Timer[] = [];
/** The timers that have an id and are not over. */
let timersById: JsObject | undefined = undefined;
let timerTurns: number = 0;
let latestTimerDelay: number = 0;
let latestTimerDue: number = 0;

function newTimer(prototype: JsObject, callback: unknown, args: unknown[], delay: number, repeats: boolean): Timer {
  requireFunctionArg(callback, "callback");
  const timer = new Timer(null, $create(prototype), callback, args, delay, repeats, true, NOT_WAITING, 0, 0, 0);
  object_append(timer.$timerHandle, symbolTimer, timer, 0);
  return timer;
}

function timerOf(handle: unknown): Timer | undefined {
  return $isObject(handle) ? (object_peek(handle, symbolTimer) as Timer | undefined) : undefined;
}

function thisTimer(handle: unknown): Timer {
  const timer = timerOf(handle);
  if (timer === undefined) throwInvalidThis("Timeout");
  return timer;
}

/** Counts the timer in or out of those that keep the program running, if it is one. */
function countTimer(timer: Timer, change: i32): void {
  const counted = timer.$timerHolds && timer.$timerPlace !== NOT_WAITING ? change : 0;
  holdEventLoop(counted);
  if (timer.$timerDelay === 0) readyTasks += counted;
}

function setTimerHolds(timer: Timer, holds: boolean): JsObject {
  countTimer(timer, -1);
  timer.$timerHolds = holds;
  countTimer(timer, 1);
  return timer.$timerHandle;
}

function isDueBefore(left: Timer, right: Timer): boolean {
  return left.$timerDue === right.$timerDue ? left.$timerTurn < right.$timerTurn : left.$timerDue < right.$timerDue;
}

function putTimer(timer: Timer, place: i32): void {
  timerHeap[place] = timer;
  timer.$timerPlace = place;
}

/** Fills the gap at `gap` with the timer, moving it up or down to where it belongs. */
function siftTimer(timer: Timer, gap: i32): void {
  let place = gap;
  while (place > 0 && isDueBefore(timer, timerHeap[(place - 1) >> 1])) {
    putTimer(timerHeap[(place - 1) >> 1], place);
    place = (place - 1) >> 1;
  }
  for (let child = 2 * place + 1; child < timerHeap.length; child = 2 * place + 1) {
    if (child + 1 < timerHeap.length && isDueBefore(timerHeap[child + 1], timerHeap[child])) child++;
    if (!isDueBefore(timerHeap[child], timer)) break;
    putTimer(timerHeap[child], place);
    place = child;
  }
  putTimer(timer, place);
}

function stopTimer(timer: Timer): void {
  const place = timer.$timerPlace;
  if (place === NOT_WAITING) return;
  countTimer(timer, -1);
  timer.$timerPlace = NOT_WAITING;
  if (timer.$timerDelay === 0) return;
  const last = timerHeap[timerHeap.length - 1];
  inline_array_drop_last(timerHeap);
  if (last !== timer) siftTimer(last, place);
  nextTimerDue = timerHeap.length > 0 ? timerHeap[0].$timerDue : Infinity;
}

function startTimer(timer: Timer, start: number): Timer {
  stopTimer(timer);
  const delay = timer.$timerDelay;
  // An interval goes behind the timers of the same length that its callback has started.
  latestTimerDue = $math("max", start + delay, delay === latestTimerDelay ? latestTimerDue : 0);
  latestTimerDelay = delay;
  timer.$timerDue = latestTimerDue;
  timer.$timerTurn = ++timerTurns;
  $push(timerHeap, timer);
  siftTimer(timer, timerHeap.length - 1);
  nextTimerDue = timerHeap[0].$timerDue;
  countTimer(timer, 1);
  timerPhase = runTimers;
  waitPhase = waitForEvents;
  return timer;
}

function forgetTimerId(timer: Timer): void {
  if (timer.$timerId !== 0) object_delete(timersById as JsObject, timer.$timerId);
}

function clearTimer(timer: Timer): void {
  stopTimer(timer);
  forgetTimerId(timer);
  timer.$timerCallback = undefined;
}

const runTimers = $function("", function (isFirstTurn: unknown): void {
  if (timerHeap.length === 0) return;
  const now = host_monotonic();
  while (timerHeap.length > 0) {
    const timer = timerHeap[0];
    const isShortest = isFirstTurn === true && timer.$timerDelay === 1 && timer.$timerDue <= now + 1;
    if (timer.$timerDue > now && !isShortest) return;
    stopTimer(timer);
    const start = timer.$timerRepeats ? host_monotonic() : 0;
    try {
      $apply(timer.$timerCallback, timer.$timerHandle, timer.$timerArguments);
    } finally {
      if (timer.$timerRepeats && timer.$timerCallback !== undefined) startTimer(timer, start);
      else if (timer.$timerPlace === NOT_WAITING) forgetTimerId(timer);
    }
    runJobs();
  }
});

function startTimeout(callback: unknown, after: unknown, args: unknown[], repeats: boolean): Timer {
  const delay = toNumber(after);
  if (delay > LONGEST_DELAY) {
    const message = `${delay} does not fit into a 32-bit signed integer.\nTimeout duration was set to 1.`;
    emitWarning(message, "TimeoutOverflowWarning", undefined);
  }
  const whole = delay >= 1 && delay <= LONGEST_DELAY ? $math("trunc", delay) : 1;
  return startTimer(newTimer(TimeoutPrototype, callback, args, whole, repeats), host_monotonic());
}

function clearTimeoutOrInterval(handle: unknown): void {
  const byId = timersById;
  const isId = byId !== undefined && (typeof handle === "number" || typeof handle === "string");
  const timer = isId ? (byId[handle] as Timer | undefined) : timerOf(handle);
  if (timer !== undefined && timer.$timerDelay !== 0) clearTimer(timer);
}

function startImmediate(callback: unknown, args: unknown[]): Timer {
  const timer = newTimer(ImmediatePrototype, callback, args, 0, false);
  timer.$timerPlace = 0;
  $push(waitingImmediates, timer);
  countTimer(timer, 1);
  immediatePhase = runImmediates;
  return timer;
}

const runImmediates = $function("", function (): void {
  for (let count = waitingImmediates.length; count > 0; count--) {
    const timer = array_shift(waitingImmediates) as Timer;
    const callback = timer.$timerCallback;
    if (callback === undefined) continue;
    clearTimer(timer);
    $apply(callback, timer.$timerHandle, timer.$timerArguments);
    runJobs();
  }
});

const refTimer = $function("ref", function (this: unknown): JsObject {
  return setTimerHolds(thisTimer(this), true);
});
const unrefTimer = $function("unref", function (this: unknown): JsObject {
  return setTimerHolds(thisTimer(this), false);
});
const closeTimer = $function("close", function (this: unknown): unknown {
  clearTimer(thisTimer(this));
  return this;
});

const TimeoutPrototype = $object(ObjectPrototype);
const TimeoutConstructor = $constructor("Timeout", 0, TimeoutPrototype, function (): never {
  throwTypeError("Illegal constructor");
});
$define(TimeoutPrototype, {
  constructor: TimeoutConstructor,
  ref: refTimer,
  unref: unrefTimer,
  close: closeTimer,
  [symbolDispose]: closeTimer,
  hasRef(): boolean {
    return thisTimer(this).$timerHolds;
  },
  refresh(): unknown {
    const timer = thisTimer(this);
    if (timer.$timerCallback !== undefined && timer.$timerDelay !== 0) startTimer(timer, host_monotonic());
    return this;
  },
  [symbolToPrimitive](): number {
    const timer = thisTimer(this);
    if (timer.$timerId === 0) timer.$timerId = ++timerTurns;
    const byId = timersById ?? $create(null);
    if (timer.$timerCallback !== undefined) byId[timer.$timerId] = timer;
    timersById = byId;
    return timer.$timerId;
  },
});

const ImmediatePrototype = $object(ObjectPrototype);
const ImmediateConstructor = $constructor("Immediate", 0, ImmediatePrototype, function (): never {
  throwTypeError("Illegal constructor");
});
$define(ImmediatePrototype, {
  constructor: ImmediateConstructor,
  ref: refTimer,
  unref: unrefTimer,
  [symbolDispose]: closeTimer,
  hasRef(): boolean {
    const timer = thisTimer(this);
    return timer.$timerHolds && timer.$timerPlace !== NOT_WAITING;
  },
});

const setTimeoutFunction = $function("setTimeout", function (callback: unknown, after: unknown, ...args: unknown[]) {
  return startTimeout(callback, after, args, false).$timerHandle;
});
const setIntervalFunction = $function("setInterval", function (callback: unknown, every: unknown, ...args: unknown[]) {
  return startTimeout(callback, every, args, true).$timerHandle;
});
const setImmediateFunction = $function("setImmediate", function (callback: unknown, ...args: unknown[]): JsObject {
  return startImmediate(callback, args).$timerHandle;
});
const clearTimeoutFunction = $function("clearTimeout", function (handle: unknown): void {
  clearTimeoutOrInterval(handle);
});
const clearIntervalFunction = $function("clearInterval", function (handle: unknown): void {
  clearTimeoutOrInterval(handle);
});
const clearImmediateFunction = $function("clearImmediate", function (handle: unknown): void {
  const timer = timerOf(handle);
  if (timer !== undefined && timer.$timerDelay === 0) clearTimer(timer);
});

$define(globalObject, {
  setTimeout: setTimeoutFunction,
  setInterval: setIntervalFunction,
  setImmediate: setImmediateFunction,
  clearTimeout: clearTimeoutFunction,
  clearInterval: clearIntervalFunction,
  clearImmediate: clearImmediateFunction,
});

const timersModule = $object(ObjectPrototype);
$define(timersModule, {
  setTimeout: setTimeoutFunction,
  setInterval: setIntervalFunction,
  setImmediate: setImmediateFunction,
  clearTimeout: clearTimeoutFunction,
  clearInterval: clearIntervalFunction,
  clearImmediate: clearImmediateFunction,
  promises: timers_promisesModule,
});
