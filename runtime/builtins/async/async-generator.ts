// Async generators. Each has a queue of requests, and is busy with the first whenever there is one.

/** @kind AsyncGenerator */
declare class JsAsyncGenerator extends AsyncCoroutine {
  $firstRequest: AsyncRequest | undefined;
  $lastRequest: AsyncRequest | undefined;
  /** What it has just yielded, or the hole if it stopped to await. */
  $asyncYielded: unknown;
  /** Whether requests must wait, because the generator or the code that settles its promises is at work. */
  $asyncBusy: boolean;
  constructor(
    prototype: JsObject,
    frame: undefined,
    mode: i32,
    suspended: boolean,
    next: undefined,
    run: JsFunction,
    value: undefined,
    promise: undefined,
    firstRequest: undefined,
    lastRequest: undefined,
    yielded: Hole,
    busy: boolean,
  );
}

declare class AsyncRequest extends Slots {
  $requestMode: i32;
  $requestValue: unknown;
  $requestPromise: JsPromise;
  $nextRequest: AsyncRequest | undefined;
  constructor(prototype: null, mode: i32, value: unknown, promise: JsPromise, next: undefined);
}

const AsyncGeneratorFunctionPrototype = $object(FunctionPrototype);
const AsyncGeneratorFunctionConstructor = $constructor(
  "AsyncGeneratorFunction",
  1,
  null,
  (): never => throwNoCodeFromText(),
  FunctionConstructor,
);
const AsyncGeneratorPrototype = $object(AsyncIteratorPrototype);

$define(AsyncGeneratorFunctionConstructor, { prototype: $frozen(AsyncGeneratorFunctionPrototype) });
$define(AsyncGeneratorFunctionPrototype, {
  prototype: $readonly(AsyncGeneratorPrototype),
  constructor: $readonly(AsyncGeneratorFunctionConstructor),
  [symbolToStringTag]: $readonly("AsyncGeneratorFunction"),
});

$define(AsyncGeneratorPrototype, {
  constructor: $readonly(AsyncGeneratorFunctionPrototype),
  next(value: unknown): JsObject {
    return asyncGeneratorEnqueue(this, RESUME_NEXT, value, "next");
  },
  return(value: unknown): JsObject {
    return asyncGeneratorEnqueue(this, RESUME_RETURN, value, "return");
  },
  throw(error: unknown): JsObject {
    return asyncGeneratorEnqueue(this, RESUME_THROW, error, "throw");
  },
  [symbolToStringTag]: $readonly("AsyncGenerator"),
});

function asyncGeneratorCreate(callee: JsFunction): JsObject {
  const prototype = callee.prototype;
  return new JsAsyncGenerator(
    $isObject(prototype) ? prototype : AsyncGeneratorPrototype,
    undefined,
    NOT_STARTED,
    false,
    undefined,
    runAsyncGenerator,
    undefined,
    undefined,
    undefined,
    undefined,
    $hole,
    false,
  );
}

function asyncGeneratorYield(coroutine: JsObject, value: unknown): void {
  (coroutine as JsAsyncGenerator).$asyncYielded = value;
}

function asyncGeneratorEnqueue(generator: unknown, mode: i32, value: unknown, method: string): JsObject {
  const promise = newPromise(PromisePrototype);
  if (!(generator instanceof JsAsyncGenerator)) {
    rejectPromise(promise, makeTypeError(`${method} method called on incompatible receiver ${describe(generator)}`));
    return promise;
  }
  const request = new AsyncRequest(null, mode, value, promise, undefined);
  const last = generator.$lastRequest;
  if (last === undefined) generator.$firstRequest = request;
  else last.$nextRequest = request;
  generator.$lastRequest = request;
  if (!generator.$asyncBusy) {
    if (mode !== RESUME_NEXT && generator.$resumeMode === NOT_STARTED) generator.$suspended = false;
    serveAsyncRequests(generator);
  }
  return promise;
}

/** Works through the queue until it is empty or something must be awaited. */
function serveAsyncRequests(generator: JsAsyncGenerator): void {
  generator.$asyncBusy = true;
  for (let request = generator.$firstRequest; request !== undefined; request = generator.$firstRequest) {
    const mode = request.$requestMode;
    const value = request.$requestValue;
    if (generator.$suspended) {
      generator.$resumeMode = mode;
      if (!resumeAsyncGenerator(generator, value)) return;
    } else if (mode !== RESUME_RETURN) {
      completeAsyncRequest(generator, mode, mode === RESUME_NEXT ? undefined : value, true);
    } else {
      try {
        return awaitWith(generator, value);
      } catch (error) {
        completeAsyncRequest(generator, RESUME_THROW, error, true);
      }
    }
  }
  generator.$asyncBusy = false;
}

/** Runs the body, and says whether that answered the first request. */
function resumeAsyncGenerator(generator: JsAsyncGenerator, sent: unknown): boolean {
  let mode: i32 = RESUME_NEXT;
  let value: unknown = undefined;
  try {
    value = $resume(generator, sent);
  } catch (error) {
    // It is still suspended if the stack had no room to resume it.
    generator.$suspended = false;
    mode = RESUME_THROW;
    value = error;
  }
  const done = !generator.$suspended;
  if (!done) {
    value = generator.$asyncYielded;
    if ($isHole(value)) return false;
    generator.$asyncYielded = $hole;
  }
  completeAsyncRequest(generator, mode, value, done);
  return true;
}

/** Goes on after an await: the body's own or, if the body has ended, that of a `return` request. */
const runAsyncGenerator = $function("", function (this: unknown): void {
  const generator = this as JsAsyncGenerator;
  if (!generator.$suspended) completeAsyncRequest(generator, generator.$resumeMode, generator.$jobValue, true);
  else if (!resumeAsyncGenerator(generator, generator.$jobValue)) return;
  serveAsyncRequests(generator);
});

/** AsyncGeneratorCompleteStep. */
function completeAsyncRequest(generator: JsAsyncGenerator, mode: i32, value: unknown, done: boolean): void {
  const request = generator.$firstRequest as AsyncRequest;
  generator.$firstRequest = request.$nextRequest;
  if (request.$nextRequest === undefined) generator.$lastRequest = undefined;
  if (mode === RESUME_THROW) rejectPromise(request.$requestPromise, value);
  else resolvePromise(request.$requestPromise, createIterResult(value, done));
}
