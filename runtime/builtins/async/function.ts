// Async functions and `await`.

declare class AsyncCoroutine extends Job {
  /** An async function's result. An async generator has none. */
  $asyncPromise: JsPromise | undefined;
  constructor(
    prototype: null,
    frame: undefined,
    mode: i32,
    suspended: boolean,
    next: undefined,
    run: JsFunction,
    value: undefined,
    promise: JsPromise,
  );
}

const AsyncFunctionPrototype = $object(FunctionPrototype);
const AsyncFunctionConstructor = $constructor(
  "AsyncFunction",
  1,
  null,
  (): never => throwNoCodeFromText(),
  FunctionConstructor,
);

$define(AsyncFunctionConstructor, { prototype: $frozen(AsyncFunctionPrototype) });
$define(AsyncFunctionPrototype, {
  constructor: $readonly(AsyncFunctionConstructor),
  [symbolToStringTag]: $readonly("AsyncFunction"),
});

const runAsyncFunction = $function("", function (this: unknown): void {
  const coroutine = this as AsyncCoroutine;
  $resume(coroutine, coroutine.$jobValue);
});

function asyncFunctionCreate(): JsObject {
  const promise = newPromise(PromisePrototype);
  return new AsyncCoroutine(null, undefined, RESUME_NEXT, false, undefined, runAsyncFunction, undefined, promise);
}

/** Arranges for the job to run with the outcome of Await. It throws if reading a promise's `constructor` does. */
function awaitWith(job: Job, value: unknown): void {
  if ($isObject(value)) subscribe(promiseResolve(PromiseConstructor, value) as JsPromise, job);
  else scheduleJob(job, RESUME_NEXT, value);
}

function awaitValue(coroutine: JsObject, value: unknown): unknown {
  awaitWith(coroutine as AsyncCoroutine, value);
  return (coroutine as AsyncCoroutine).$asyncPromise;
}

function asyncFunctionResolve(coroutine: JsObject, value: unknown): JsObject {
  const promise = (coroutine as AsyncCoroutine).$asyncPromise as JsPromise;
  resolvePromise(promise, value);
  return promise;
}

function asyncFunctionReject(coroutine: JsObject, error: unknown): JsObject {
  const promise = (coroutine as AsyncCoroutine).$asyncPromise as JsPromise;
  rejectPromise(promise, error);
  return promise;
}

/** Await, for built-ins that are written with callbacks. One of the two is called, and must not throw. */
function awaitThen(value: unknown, onFulfilled: unknown, onRejected: unknown): void {
  try {
    awaitWith(newReaction(runReactionJob, onFulfilled, onRejected, newPromise(PromisePrototype)), value);
  } catch (error) {
    $call(onRejected, undefined, error);
  }
}
