// The queue of promise jobs.
//
// Whatever waits for a promise is itself the job that runs when it settles, linked first into the
// promise's reactions and then into the queue. A coroutine waits for one thing at a time, so `await`
// needs no record at all. A job names its code, so the queue links only the kinds that are made.

/** Its mode is `RESUME_NEXT` or `RESUME_THROW`, as the promise was fulfilled or rejected. */
declare class Job extends Coroutine {
  $nextJob: Job | undefined;
  /** Called with the job as `this`. */
  $runJob: JsFunction;
  $jobValue: unknown;
  constructor(
    prototype: null,
    frame: undefined,
    mode: i32,
    suspended: boolean,
    next: undefined,
    run: JsFunction,
    value: unknown,
  );
}

let firstJob: Job | undefined = undefined;
let lastJob: Job | undefined = undefined;
/** The promises that were rejected with no handler, latest first. Some may have one by now. */
let lastRejected: JsPromise | undefined = undefined;
/** A variable, so that only programs that can reject link it. */
let rejectionReporter: JsFunction | undefined = undefined;
/** Takes the place of the reporter once `process` has listeners. */
let rejectionListener: JsFunction | undefined = undefined;
/** Set while callbacks of `process.nextTick` are waiting. */
let tickRunner: JsFunction | undefined = undefined;

function scheduleJob(job: Job, mode: i32, value: unknown): void {
  job.$resumeMode = mode;
  job.$jobValue = value;
  job.$nextJob = undefined;
  const last = lastJob;
  if (last === undefined) firstJob = job;
  else last.$nextJob = job;
  lastJob = job;
}

const runCallbackJob = $function("", function (this: unknown): void {
  $call((this as Job).$jobValue, undefined);
});

function enqueueJob(callback: unknown): void {
  scheduleJob(
    new Job(null, undefined, RESUME_NEXT, false, undefined, runCallbackJob, undefined),
    RESUME_NEXT,
    callback,
  );
}

function runMicrotasks(): void {
  for (let job = firstJob; job !== undefined; job = firstJob) {
    firstJob = job.$nextJob;
    if (firstJob === undefined) lastJob = undefined;
    job.$nextJob = undefined;
    $call(job.$runJob, job);
  }
}

/** What follows each callback of the event loop: ticks and microtasks until none is left, and then rejections. */
function runJobs(): void {
  do {
    if (tickRunner !== undefined) $call(tickRunner as JsFunction, undefined);
    runMicrotasks();
    if (tickRunner === undefined && rejectionReporter !== undefined) $call(rejectionReporter as JsFunction, undefined);
  } while (tickRunner !== undefined || firstJob !== undefined);
}

const throwUnhandledRejection = $function("", function (): void {
  if (rejectionListener !== undefined) return void $call(rejectionListener as JsFunction, undefined);
  let earliest: JsPromise | undefined = undefined;
  for (let promise = lastRejected; promise !== undefined; promise = promise.$earlierRejected) {
    if (!promise.$promiseHandled) earliest = promise;
  }
  lastRejected = undefined;
  if (earliest !== undefined) throw earliest.$promiseResult;
});

function trackRejection(promise: JsPromise): void {
  // Most rejections are handled at once. Dropping those keeps a long chain of jobs from holding them all.
  let earlier = lastRejected;
  while (earlier !== undefined && earlier.$promiseHandled) earlier = earlier.$earlierRejected;
  promise.$earlierRejected = earlier;
  lastRejected = promise;
  rejectionReporter = throwUnhandledRejection;
}

$define(globalObject, {
  queueMicrotask(callback: unknown): void {
    requireFunctionArg(callback, "callback");
    enqueueJob(callback);
  },
});
