// Promises: their states, resolution, reactions and prototype.
//
// A promise that only the runtime can resolve gets no resolving functions. The jobs are still those
// of the specification, in its order.

const PROMISE_PENDING = 0;
const PROMISE_FULFILLED = 1;
const PROMISE_REJECTED = 2;

/** @kind Promise */
declare class JsPromise extends Slots {
  $promiseState: i32;
  /** The value or reason. While it is pending, the latest job that waits for it, or `undefined`. */
  $promiseResult: unknown;
  $promiseHandled: boolean;
  $earlierRejected: JsPromise | undefined;
  constructor(prototype: JsObject, state: i32, result: unknown, handled: boolean, earlierRejected: undefined);
}

declare class PromiseCapability extends Slots {
  $capabilityPromise: JsObject;
  $capabilityResolve: unknown;
  $capabilityReject: unknown;
  constructor(prototype: null, promise: JsObject, resolve: unknown, reject: unknown);
}

/** What can be settled, once: a capability, or a promise that has no resolving functions. */
type Settleable = JsPromise | PromiseCapability;

/** A handler that is not callable passes the outcome on. */
declare class PromiseReaction extends Job {
  $onFulfilled: unknown;
  $onRejected: unknown;
  $reactionTarget: Settleable;
  constructor(
    prototype: null,
    frame: undefined,
    mode: i32,
    suspended: boolean,
    next: undefined,
    run: JsFunction,
    value: undefined,
    onFulfilled: unknown,
    onRejected: unknown,
    target: Settleable,
  );
}

/** @inline */
function newPromise(prototype: JsObject): JsPromise {
  return new JsPromise(prototype, PROMISE_PENDING, undefined, false, undefined);
}

/** FulfillPromise or RejectPromise, by the mode. */
function settlePromise(promise: JsPromise, mode: i32, value: unknown): void {
  let waiting = promise.$promiseResult as Job | undefined;
  promise.$promiseState = mode === RESUME_NEXT ? PROMISE_FULFILLED : PROMISE_REJECTED;
  promise.$promiseResult = value;
  if (mode !== RESUME_NEXT && !promise.$promiseHandled) trackRejection(promise);

  let inOrder: Job | undefined = undefined;
  while (waiting !== undefined) {
    const earlier: Job | undefined = waiting.$nextJob;
    waiting.$nextJob = inOrder;
    inOrder = waiting;
    waiting = earlier;
  }
  while (inOrder !== undefined) {
    const later: Job | undefined = inOrder.$nextJob;
    scheduleJob(inOrder, mode, value);
    inOrder = later;
  }
}

function rejectPromise(promise: JsPromise, reason: unknown): void {
  settlePromise(promise, RESUME_THROW, reason);
}

/** What a promise's resolve function does the first time that it is called. */
function resolvePromise(promise: JsPromise, resolution: unknown): void {
  if (!$isObject(resolution)) return settlePromise(promise, RESUME_NEXT, resolution);
  if (resolution === promise) {
    return rejectPromise(promise, makeTypeError("Chaining cycle detected for promise #<Promise>"));
  }
  let then: unknown = undefined;
  try {
    then = resolution.then;
  } catch (error) {
    return rejectPromise(promise, error);
  }
  if (!$isCallable(then)) return settlePromise(promise, RESUME_NEXT, resolution);
  scheduleJob(newReaction(runThenableJob, then, undefined, promise), RESUME_NEXT, resolution);
}

/** Runs the job when the promise has settled. */
function subscribe(promise: JsPromise, job: Job): void {
  promise.$promiseHandled = true;
  const state = promise.$promiseState;
  if (state === PROMISE_PENDING) {
    job.$nextJob = promise.$promiseResult as Job | undefined;
    promise.$promiseResult = job;
  } else {
    scheduleJob(job, state === PROMISE_FULFILLED ? RESUME_NEXT : RESUME_THROW, promise.$promiseResult);
  }
}

/** @inline */
function newReaction(run: JsFunction, onFulfilled: unknown, onRejected: unknown, target: Settleable): Job {
  return new PromiseReaction(
    null,
    undefined,
    RESUME_NEXT,
    false,
    undefined,
    run,
    undefined,
    onFulfilled,
    onRejected,
    target,
  );
}

function performPromiseThen(promise: JsPromise, onFulfilled: unknown, onRejected: unknown, target: Settleable): void {
  subscribe(promise, newReaction(runReactionJob, onFulfilled, onRejected, target));
}

const runReactionJob = $function("", function (this: unknown): void {
  const reaction = this as PromiseReaction;
  let mode = reaction.$resumeMode;
  let value = reaction.$jobValue;
  const handler = mode === RESUME_NEXT ? reaction.$onFulfilled : reaction.$onRejected;
  if ($isCallable(handler)) {
    try {
      value = $call(handler, undefined, value);
      mode = RESUME_NEXT;
    } catch (error) {
      value = error;
      mode = RESUME_THROW;
    }
  }
  settle(reaction.$reactionTarget, mode, value);
});

/** NewPromiseResolveThenableJob. The job's value is the thenable, and its first handler is `then`. */
const runThenableJob = $function("", function (this: unknown): void {
  const job = this as PromiseReaction;
  const promise = job.$reactionTarget as JsPromise;
  const thenable = job.$jobValue;
  let species: unknown = undefined;
  if (job.$onFulfilled === promiseThen && thenable instanceof JsPromise) {
    try {
      species = promiseSpecies(thenable);
    } catch (error) {
      return rejectPromise(promise, error);
    }
    // Nothing could see the resolving functions, or the promise that `then` would make.
    if (species === PromiseConstructor) return performPromiseThen(thenable, undefined, undefined, promise);
  }
  const functions = createResolvingFunctions(promise);
  const resolve = functions.$capabilityResolve;
  const reject = functions.$capabilityReject;
  try {
    if (species === undefined) $call(job.$onFulfilled, thenable, resolve, reject);
    else performPromiseThen(thenable as JsPromise, resolve, reject, newPromiseCapability(species));
  } catch (error) {
    $call(reject, undefined, error);
  }
});

function createResolvingFunctions(promise: JsPromise): PromiseCapability {
  let alreadyResolved = false;
  return new PromiseCapability(
    null,
    promise,
    (resolution: unknown): void => {
      if (alreadyResolved) return;
      alreadyResolved = true;
      resolvePromise(promise, resolution);
    },
    (reason: unknown): void => {
      if (alreadyResolved) return;
      alreadyResolved = true;
      rejectPromise(promise, reason);
    },
  );
}

function newPromiseCapability(constructor: unknown): PromiseCapability {
  if (constructor === PromiseConstructor) return createResolvingFunctions(newPromise(PromisePrototype));
  if (!$isConstructor(constructor)) throwTypeError(`${describe(constructor)} is not a constructor`);
  let resolve: unknown = undefined;
  let reject: unknown = undefined;
  const promise = $construct(constructor, constructor, (givenResolve: unknown, givenReject: unknown): void => {
    if (resolve !== undefined || reject !== undefined) {
      throwTypeError("Promise executor has already been invoked with non-undefined arguments");
    }
    resolve = givenResolve;
    reject = givenReject;
  });
  if (!$isCallable(resolve) || !$isCallable(reject))
    throwTypeError("Promise resolve or reject function is not callable");
  return new PromiseCapability(null, promise, resolve, reject);
}

/** NewPromiseCapability, for a caller that settles it once and shows its functions to nobody. */
function newSettleable(constructor: unknown): Settleable {
  return constructor === PromiseConstructor ? newPromise(PromisePrototype) : newPromiseCapability(constructor);
}

function promiseOf(target: Settleable): JsObject {
  return target instanceof JsPromise ? target : target.$capabilityPromise;
}

/** Resolves or rejects, by the mode. */
function settle(target: Settleable, mode: i32, value: unknown): void {
  if (!(target instanceof JsPromise)) {
    $call(mode === RESUME_NEXT ? target.$capabilityResolve : target.$capabilityReject, undefined, value);
  } else if (mode === RESUME_NEXT) {
    resolvePromise(target, value);
  } else {
    rejectPromise(target, value);
  }
}

function newSettledPromise(constructor: unknown, mode: i32, value: unknown): JsObject {
  const target = newSettleable(constructor);
  settle(target, mode, value);
  return promiseOf(target);
}

function promiseResolve(constructor: unknown, value: unknown): JsObject {
  if (value instanceof JsPromise && value.constructor === constructor) return value;
  return newSettledPromise(constructor, RESUME_NEXT, value);
}

function promiseResolved(value: unknown): JsObject {
  return newSettledPromise(PromiseConstructor, RESUME_NEXT, value);
}

/** SpeciesConstructor, which reads `constructor` only once on either path. */
function promiseSpecies(promise: JsObject): unknown {
  const constructor: unknown = promise.constructor;
  if (constructor === PromiseConstructor && $isPristine(PromiseConstructor)) return constructor;
  return speciesConstructor({ constructor }, PromiseConstructor);
}

function invokeThen(promise: unknown, onFulfilled: unknown, onRejected: unknown): unknown {
  return $call((promise as Indexable).then, promise, onFulfilled, onRejected);
}

const promiseThen = $function("then", function (this: unknown, onFulfilled: unknown, onRejected: unknown): JsObject {
  if (!(this instanceof JsPromise)) throwIncompatibleReceiver("Promise.prototype.then", this);
  const target = newSettleable(promiseSpecies(this));
  performPromiseThen(this, onFulfilled, onRejected, target);
  return promiseOf(target);
});

const PromisePrototype = $object(ObjectPrototype);
$define(PromisePrototype, {
  then: promiseThen,

  catch(onRejected: unknown): unknown {
    return invokeThen(this, undefined, onRejected);
  },

  finally(onFinally: unknown): unknown {
    if (!$isObject(this)) throwTypeError("Promise.prototype.finally called on a non-object");
    const constructor = promiseSpecies(this);
    if (!$isCallable(onFinally)) return invokeThen(this, onFinally, onFinally);
    return invokeThen(
      this,
      (value: unknown): unknown => runFinally(constructor, onFinally, (): unknown => value),
      (reason: unknown): unknown =>
        runFinally(constructor, onFinally, (): never => {
          throw reason;
        }),
    );
  },

  [symbolToStringTag]: $readonly("Promise"),
});

function runFinally(constructor: unknown, onFinally: unknown, restoreOutcome: unknown): unknown {
  const promise = promiseResolve(constructor, $call(onFinally, undefined));
  return $call(promise.then, promise, restoreOutcome);
}
