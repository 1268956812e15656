// The event loop. Each turn has the phases of Node's, in its order: waiting and I/O, immediates, timers.
// Every callback is followed by `runJobs`.
//
// A phase is a variable that is set by whatever gives it work, so a program links only the phases that it uses,
// and imports nothing from the host for the others. All state is outside the frames, so the loop can start again
// after a callback has thrown.

/** What the frontend knows of the program. It replaces these values. */
const programFacts = $object(null);
$define(programFacts, {
  entryPath: "",
  entryIsModule: false,
  /** The path of each module. */
  modulePaths: undefined,
  /** In pairs: a path, and the bytes of the file as a string. */
  embeddedFiles: undefined,
});

declare function host_warn_at_exit(text: string): void;

const STATUS_UNSETTLED_AWAIT = 13;

/** How many timers, immediates, reads and completions keep the program running. */
let heldTasks: i32 = 0;
/** How many of those can run without waiting. */
let readyTasks: i32 = 0;
/** When the earliest timer is due, by `host_monotonic`. */
let nextTimerDue: number = Infinity;

let waitPhase: JsFunction | undefined = undefined;
let completionPhase: JsFunction | undefined = undefined;
let immediatePhase: JsFunction | undefined = undefined;
let timerPhase: JsFunction | undefined = undefined;
/** Set while writes to the standard streams may yet turn out to have failed. */
let outputCheck: JsFunction | undefined = undefined;
/** The result of an entry that awaits. */
let entryPromise: JsPromise | undefined = undefined;

const finishProgram = $function("", function (): void {
  // An ES module runs as a microtask itself, so those that it queues come before its ticks.
  if (programFacts.entryIsModule === true) runMicrotasks();
  runEventLoop();
  if (supervisor !== undefined) $call(supervisor as JsFunction, undefined);
  checkEntrySettled();
});

function holdEventLoop(change: i32): void {
  heldTasks += change;
  eventLoop = finishProgram;
}

function runPhase(phase: JsFunction | undefined): void {
  if (phase !== undefined) $call(phase, undefined);
}

/** Runs until nothing is left to wait for. */
function runEventLoop(): void {
  runJobs();
  // Node takes over a millisecond to get here, so its shortest timers come before any immediate.
  if (timerPhase !== undefined && heldTasks > 0) $call(timerPhase as JsFunction, undefined, true);
  while (runEventLoopOnce());
}

/** One turn, which may sleep. It is false if there was nothing left to do. */
function runEventLoopOnce(): boolean {
  if (readyTasks === 0) runPhase(outputCheck);
  if (heldTasks === 0) return false;
  runPhase(waitPhase);
  runPhase(completionPhase);
  runPhase(immediatePhase);
  runPhase(timerPhase);
  return true;
}

function awaitEntry(promise: JsPromise): void {
  entryPromise = promise;
  holdEventLoop(0);
}

function checkEntrySettled(): void {
  const promise = entryPromise;
  if (promise === undefined || promise.$promiseState !== PROMISE_PENDING || chosenExitCode !== undefined) return;
  host_warn_at_exit("Warning: Detected unsettled top-level await\n");
  setExitCode(STATUS_UNSETTLED_AWAIT);
}

/** In pairs: a callback and its arguments. */
const waitingTicks: unknown[] = [];

function nextTick(callback: unknown, args: unknown[]): void {
  $push(waitingTicks, callback);
  $push(waitingTicks, args);
  tickRunner = runTicks;
  holdEventLoop(0);
}

const runTicks = $function("", function (): void {
  while (waitingTicks.length > 0) {
    const callback = array_shift(waitingTicks);
    $apply(callback, undefined, array_shift(waitingTicks) as unknown[]);
  }
  tickRunner = undefined;
});

const waitingCompletions: unknown[] = [];

/** Calls back in the next phase of I/O, as for work that another thread had done. */
function queueCompletion(callback: unknown): void {
  $push(waitingCompletions, callback);
  readyTasks++;
  holdEventLoop(1);
  completionPhase = runCompletions;
}

const runCompletions = $function("", function (): void {
  for (let count = waitingCompletions.length; count > 0; count--) {
    readyTasks--;
    heldTasks--;
    $call(array_shift(waitingCompletions), undefined);
    runJobs();
  }
});

declare class Reader extends Slots {
  $readerDescriptor: i32;
  /** It is `undefined` once it has been called or cancelled. */
  $readerCallback: unknown;
  constructor(prototype: null, descriptor: i32, callback: unknown);
}

let waitingReaders: Reader[] | undefined = undefined;

/** Calls back once, when reading the descriptor would not block. */
function whenReadable(descriptor: i32, callback: unknown): Reader {
  const reader = new Reader(null, descriptor, callback);
  const readers = waitingReaders ?? [];
  $push(readers, reader);
  waitingReaders = readers;
  holdEventLoop(1);
  waitPhase = waitForEvents;
  return reader;
}

function cancelReader(reader: Reader): void {
  if (reader.$readerCallback !== undefined) heldTasks--;
  reader.$readerCallback = undefined;
}

const waitForEvents = $function("", function (): void {
  const earlier = waitingReaders ?? [];
  const readers: Reader[] = [];
  const descriptors: i32[] = [];
  for (let i = 0; i < earlier.length; i++) {
    if (earlier[i].$readerCallback === undefined) continue;
    $push(readers, earlier[i]);
    $push(descriptors, earlier[i].$readerDescriptor);
  }
  waitingReaders = readers;
  const delay = readyTasks > 0 ? 0 : $math("max", nextTimerDue - host_monotonic(), 0);
  if (delay === 0 && readers.length === 0) return;
  host_wait(descriptors, delay);
  // One read may take all that there is, so a second reader of the same descriptor waits for the next turn.
  const served: i32[] = [];
  for (let i = 0; i < descriptors.length; i++) {
    const reader = readers[i];
    const callback = reader.$readerCallback;
    if (descriptors[i] >= 0 || callback === undefined || array_includes(served, reader.$readerDescriptor, 0)) continue;
    $push(served, reader.$readerDescriptor);
    cancelReader(reader);
    $call(callback, undefined);
    runJobs();
  }
});
