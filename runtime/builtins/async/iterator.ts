// Async iterators, the wrapper that makes one of a synchronous iterator, and `Array.fromAsync`.

const AsyncIteratorPrototype = $object(ObjectPrototype);
$define(AsyncIteratorPrototype, {
  [symbolAsyncIterator](): unknown {
    return this;
  },
  [symbolAsyncDispose](): JsObject {
    const promise = newPromise(PromisePrototype);
    const finish = (): void => resolvePromise(promise, undefined);
    const fail = (error: unknown): void => rejectPromise(promise, error);
    try {
      const method = getMethod(this, "return");
      if (method === undefined) $call(finish, undefined);
      else awaitThen($call(method, this), finish, fail);
    } catch (error) {
      rejectPromise(promise, error);
    }
    return promise;
  },
});

/** Programs never see one, so its methods need not check their receiver. */
declare class AsyncFromSyncIterator extends Slots {
  $syncIterator: JsObject;
  $syncNext: unknown;
  constructor(prototype: JsObject, iterator: JsObject, next: unknown);
}

const AsyncFromSyncIteratorPrototype = $object(AsyncIteratorPrototype);
$define(AsyncFromSyncIteratorPrototype, {
  next(value: unknown): JsObject {
    return forwardToSyncIterator(this as AsyncFromSyncIterator, RESUME_NEXT, $argumentCount() > 0, value);
  },
  return(value: unknown): JsObject {
    return forwardToSyncIterator(this as AsyncFromSyncIterator, RESUME_RETURN, $argumentCount() > 0, value);
  },
  throw(error: unknown): JsObject {
    return forwardToSyncIterator(this as AsyncFromSyncIterator, RESUME_THROW, $argumentCount() > 0, error);
  },
});

function getAsyncIterator(iterable: unknown): JsObject {
  const method = getMethod(iterable, symbolAsyncIterator);
  if (method !== undefined) return getIteratorFromMethod(iterable, method);
  const syncMethod = getMethod(iterable, symbolIterator);
  if (syncMethod === undefined) throwTypeError(`${describe(iterable)} is not async iterable`);
  return createAsyncFromSyncIterator(getIteratorFromMethod(iterable, syncMethod));
}

function createAsyncFromSyncIterator(iterator: JsObject): JsObject {
  return new AsyncFromSyncIterator(AsyncFromSyncIteratorPrototype, iterator, iterator.next);
}

function forwardToSyncIterator(wrapper: AsyncFromSyncIterator, mode: i32, hasValue: boolean, value: unknown): JsObject {
  const promise = newPromise(PromisePrototype);
  const iterator = wrapper.$syncIterator;
  try {
    const method =
      mode === RESUME_NEXT ? wrapper.$syncNext : getMethod(iterator, mode === RESUME_THROW ? "throw" : "return");
    if (method === undefined && mode === RESUME_RETURN) {
      resolvePromise(promise, createIterResult(value, true));
    } else if (method === undefined && mode === RESUME_THROW) {
      iteratorClose(iterator);
      throwTypeError("The iterator does not provide a 'throw' method");
    } else {
      const result = requireIterResult(hasValue ? $call(method, iterator, value) : $call(method, iterator));
      continueFromSyncResult(promise, iterator, result, mode !== RESUME_RETURN);
    }
  } catch (error) {
    rejectPromise(promise, error);
  }
  return promise;
}

/** AsyncFromSyncIteratorContinuation. The caller rejects the promise if this throws. */
function continueFromSyncResult(
  promise: JsPromise,
  iterator: JsObject,
  result: JsObject,
  closeOnRejection: boolean,
): void {
  const done = !!result.done;
  const value = result.value;
  const onRejected = (error: unknown): never => {
    if (closeOnRejection && !done) iteratorAbort(iterator);
    throw error;
  };
  const unwrap = (settled: unknown): JsObject => createIterResult(settled, done);
  try {
    awaitWith(newReaction(runReactionJob, unwrap, onRejected, promise), value);
  } catch (error) {
    $call(onRejected, undefined, error);
  }
}

$define(ArrayConstructor, {
  fromAsync(items: unknown, mapper?: unknown, thisArg?: unknown): JsObject {
    const promise = newPromise(PromisePrototype);
    try {
      if (mapper !== undefined) requireCallable(mapper);
      const asyncMethod = getMethod(items, symbolAsyncIterator);
      const method = asyncMethod ?? getMethod(items, symbolIterator);
      if (method === undefined) {
        collectArrayLikeAsync(promise, this, toObject(items), mapper, thisArg);
      } else {
        const result = constructArrayLike(this, undefined);
        const iterator = getIteratorFromMethod(items, method);
        const source = asyncMethod === undefined ? createAsyncFromSyncIterator(iterator) : iterator;
        collectIteratorAsync(promise, result, source, mapper, thisArg);
      }
    } catch (error) {
      rejectPromise(promise, error);
    }
    return promise;
  },
});

/** Awaits the value and passes it to `next`. A rejection, or an exception from `next`, goes to `fail`. */
function awaitOrFail(value: unknown, fail: unknown, next: unknown): void {
  const onFulfilled = (settled: unknown): void => {
    try {
      $call(next, undefined, settled);
    } catch (error) {
      $call(fail, undefined, error);
    }
  };
  awaitThen(value, onFulfilled, fail);
}

function finishCollecting(promise: JsPromise, result: JsObject, length: int): void {
  setLength(result, length);
  resolvePromise(promise, result);
}

function collectArrayLikeAsync(
  promise: JsPromise,
  constructor: unknown,
  source: JsObject,
  mapper: unknown,
  thisArg: unknown,
): void {
  const length = lengthOfArrayLike(source);
  const result = constructArrayLike(constructor, length);
  let index: int = 0;
  const fail = (error: unknown): void => rejectPromise(promise, error);
  const store = (value: unknown): void => {
    appendElement(result, index++, value);
    $call(step, undefined);
  };
  const map = (value: unknown): void => awaitOrFail($call(mapper, thisArg, value, index), fail, store);
  const step = (): void => {
    if (index < length) awaitOrFail(source[index], fail, mapper === undefined ? store : map);
    else finishCollecting(promise, result, length);
  };
  $call(step, undefined);
}

function collectIteratorAsync(
  promise: JsPromise,
  result: JsObject,
  iterator: JsObject,
  mapper: unknown,
  thisArg: unknown,
): void {
  const next = iterator.next;
  let index: int = 0;
  // Only a failure to map or store a value closes the iterator.
  let holdsValue = false;
  const fail = (error: unknown): void => {
    if (holdsValue) abortAsyncIterator(iterator, (): void => rejectPromise(promise, error));
    else rejectPromise(promise, error);
  };
  const store = (value: unknown): void => {
    appendElement(result, index++, value);
    holdsValue = false;
    awaitOrFail($call(next, iterator), fail, receive);
  };
  const receive = (step: unknown): void => {
    const value = iterResultValue(step);
    if ($isHole(value)) return finishCollecting(promise, result, index);
    holdsValue = true;
    if (mapper === undefined) $call(store, undefined, value);
    else awaitOrFail($call(mapper, thisArg, value, index), fail, store);
  };
  awaitOrFail($call(next, iterator), fail, receive);
}

/** AsyncIteratorClose for an exception. It calls `then` afterwards, however closing went. */
function abortAsyncIterator(iterator: JsObject, then: unknown): void {
  try {
    const method = getMethod(iterator, "return");
    if (method !== undefined) return awaitThen($call(method, iterator), then, then);
  } catch {
    // The first exception wins.
  }
  $call(then, undefined);
}
