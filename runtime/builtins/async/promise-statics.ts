// The `Promise` constructor and its statics.

const PromiseConstructor = $constructor("Promise", 1, PromisePrototype, function (executor: unknown): JsObject {
  if (new.target === undefined) throwTypeError("Promise constructor cannot be invoked without 'new'");
  if (!$isCallable(executor)) throwTypeError(`Promise resolver ${describe(executor)} is not a function`);
  const promise = newPromise(getPrototypeFromConstructor(new.target, PromisePrototype));
  const functions = createResolvingFunctions(promise);
  try {
    $call(executor, undefined, functions.$capabilityResolve, functions.$capabilityReject);
  } catch (error) {
    settle(functions, RESUME_THROW, error);
  }
  return promise;
});
$define(globalObject, { Promise: PromiseConstructor });

$define(PromiseConstructor, {
  all(iterable: unknown): JsObject {
    const capability = newPromiseCapability(this);
    const outcomes = newOutcomes((values: unknown): unknown => $call(capability.$capabilityResolve, undefined, values));
    const follow = (promise: unknown): unknown =>
      invokeThen(promise, newOutcomeRecorder(outcomes), capability.$capabilityReject);
    return combinePromises(this, capability, iterable, follow, (): unknown => countOutcome(outcomes));
  },

  allSettled(iterable: unknown): JsObject {
    const capability = newPromiseCapability(this);
    const outcomes = newOutcomes((values: unknown): unknown => $call(capability.$capabilityResolve, undefined, values));
    const follow = (promise: unknown): unknown => {
      const record = newOutcomeRecorder(outcomes);
      return invokeThen(
        promise,
        (value: unknown): unknown => $call(record, undefined, { status: "fulfilled", value }),
        (reason: unknown): unknown => $call(record, undefined, { status: "rejected", reason }),
      );
    };
    return combinePromises(this, capability, iterable, follow, (): unknown => countOutcome(outcomes));
  },

  any(iterable: unknown): JsObject {
    const capability = newPromiseCapability(this);
    const outcomes = newOutcomes((errors: unknown): unknown =>
      $call(capability.$capabilityReject, undefined, allRejectedError(errors as unknown[])),
    );
    const follow = (promise: unknown): unknown =>
      invokeThen(promise, capability.$capabilityResolve, newOutcomeRecorder(outcomes));
    return combinePromises(this, capability, iterable, follow, (): void => {
      if (--outcomes.$outcomesMissing === 0) throw allRejectedError(outcomes.$outcomeList);
    });
  },

  race(iterable: unknown): JsObject {
    const capability = newPromiseCapability(this);
    const follow = (promise: unknown): unknown =>
      invokeThen(promise, capability.$capabilityResolve, capability.$capabilityReject);
    return combinePromises(this, capability, iterable, follow, undefined);
  },

  resolve(value: unknown): JsObject {
    if (!$isObject(this)) throwTypeError("PromiseResolve called on non-object");
    return promiseResolve(this, value);
  },

  reject(reason: unknown): JsObject {
    return newSettledPromise(this, RESUME_THROW, reason);
  },

  try(callback: unknown, ...args: unknown[]): JsObject {
    const target = newSettleable(this);
    let mode: i32 = RESUME_NEXT;
    let value: unknown = undefined;
    try {
      value = $apply(callback, undefined, args);
    } catch (error) {
      mode = RESUME_THROW;
      value = error;
    }
    settle(target, mode, value);
    return promiseOf(target);
  },

  withResolvers(): JsObject {
    const capability = newPromiseCapability(this);
    return {
      promise: capability.$capabilityPromise,
      resolve: capability.$capabilityResolve,
      reject: capability.$capabilityReject,
    };
  },

  get [symbolSpecies](): unknown {
    return this;
  },
});

/** Calls `follow` with a promise for each value and then `finish`, if there is one. Any exception rejects. */
function combinePromises(
  constructor: unknown,
  capability: PromiseCapability,
  iterable: unknown,
  follow: unknown,
  finish: unknown,
): JsObject {
  try {
    const resolve = (constructor as JsObject).resolve;
    if (!$isCallable(resolve)) throwTypeError("Promise resolve or reject function is not callable");
    forEachOf(iterable, (value: unknown): unknown => $call(follow, undefined, $call(resolve, constructor, value)));
    if (finish !== undefined) $call(finish, undefined);
  } catch (error) {
    settle(capability, RESUME_THROW, error);
  }
  return capability.$capabilityPromise;
}

/** The outcomes that a combinator collects. The end of the iteration counts as one more. */
declare class Outcomes extends Slots {
  $outcomeList: unknown[];
  $outcomesMissing: int;
  /** Called with the list when none is missing. */
  $onAllOutcomes: unknown;
  constructor(prototype: null, list: unknown[], missing: int, onAll: unknown);
}

function newOutcomes(onAll: unknown): Outcomes {
  return new Outcomes(null, [], 1, onAll);
}

function countOutcome(outcomes: Outcomes): unknown {
  return --outcomes.$outcomesMissing === 0
    ? $call(outcomes.$onAllOutcomes, undefined, outcomes.$outcomeList)
    : undefined;
}

/** Reserves a place in the list, and gives a function that fills it once. */
function newOutcomeRecorder(outcomes: Outcomes): unknown {
  const index = outcomes.$outcomeList.length;
  $push(outcomes.$outcomeList, undefined);
  outcomes.$outcomesMissing++;
  let alreadyCalled = false;
  return (outcome: unknown): unknown => {
    if (alreadyCalled) return undefined;
    alreadyCalled = true;
    outcomes.$outcomeList[index as u32] = outcome;
    return countOutcome(outcomes);
  };
}

function allRejectedError(errors: unknown[]): unknown {
  return makeAggregateError(errors, "All promises were rejected");
}
