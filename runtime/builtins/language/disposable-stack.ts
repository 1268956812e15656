// `DisposableStack` and `AsyncDisposableStack`.

/** A resource and how to dispose of it. With no method it stands for an `await` of nothing. */
declare class Disposal extends Slots {
  $disposalResource: unknown;
  $disposalMethod: unknown;
  $earlierDisposal: Disposal | undefined;
  constructor(prototype: null, resource: unknown, method: unknown, earlier: Disposal | undefined);
}

declare class ResourceStack extends Slots {
  $lastDisposal: Disposal | undefined;
  $isDisposed: boolean;
  constructor(prototype: JsObject, last: Disposal | undefined, isDisposed: boolean);
}

/** @kind DisposableStack */
declare class JsDisposableStack extends ResourceStack {}

/** @kind AsyncDisposableStack */
declare class JsAsyncDisposableStack extends ResourceStack {}

const DisposableStackPrototype = $object(ObjectPrototype);
const DisposableStackConstructor = $constructor("DisposableStack", 0, DisposableStackPrototype, function (): JsObject {
  const prototype = collectionPrototype(new.target, DisposableStackPrototype, "DisposableStack");
  return new JsDisposableStack(prototype, undefined, false);
});

const disposeFunction = $function("dispose", function (this: unknown): void {
  let failure: unknown = $hole;
  for (let next = takeDisposals(thisStack(this, "dispose")); next !== undefined; next = next.$earlierDisposal) {
    try {
      $call(next.$disposalMethod, next.$disposalResource);
    } catch (error) {
      failure = suppressError(error, failure);
    }
  }
  if (!$isHole(failure)) throw failure;
});

$define(DisposableStackPrototype, {
  use(resource: unknown): unknown {
    const stack = undisposed(thisStack(this, "use"));
    const method = disposerOf(resource);
    if (method !== undefined) addDisposal(stack, resource, method);
    return resource;
  },
  dispose: disposeFunction,
  adopt(value: unknown, onDispose: unknown): unknown {
    return adoptValue(undisposed(thisStack(this, "adopt")), value, onDispose);
  },
  defer(onDispose: unknown): void {
    addDisposal(undisposed(thisStack(this, "defer")), undefined, disposalCallback(onDispose));
  },
  move(): JsObject {
    return new JsDisposableStack(DisposableStackPrototype, takeDisposals(undisposed(thisStack(this, "move"))), false);
  },
  get disposed(): boolean {
    return thisStack(this, "disposed").$isDisposed;
  },
  [symbolDispose]: disposeFunction,
  [symbolToStringTag]: $readonly("DisposableStack"),
});

const AsyncDisposableStackPrototype = $object(ObjectPrototype);
const AsyncDisposableStackConstructor = $constructor(
  "AsyncDisposableStack",
  0,
  AsyncDisposableStackPrototype,
  function (): JsObject {
    const prototype = collectionPrototype(new.target, AsyncDisposableStackPrototype, "AsyncDisposableStack");
    return new JsAsyncDisposableStack(prototype, undefined, false);
  },
);

const disposeAsyncFunction = $function("disposeAsync", function (this: unknown): JsObject {
  const promise = newPromise(PromisePrototype);
  try {
    disposeInTurn(takeDisposals(thisAsyncStack(this, "disposeAsync")), $hole, false, promise);
  } catch (error) {
    rejectPromise(promise, error);
  }
  return promise;
});

$define(AsyncDisposableStackPrototype, {
  use(resource: unknown): unknown {
    addDisposal(undisposed(thisAsyncStack(this, "use")), resource, asyncDisposerOf(resource));
    return resource;
  },
  disposeAsync: disposeAsyncFunction,
  adopt(value: unknown, onDispose: unknown): unknown {
    return adoptValue(undisposed(thisAsyncStack(this, "adopt")), value, onDispose);
  },
  defer(onDispose: unknown): void {
    addDisposal(undisposed(thisAsyncStack(this, "defer")), undefined, disposalCallback(onDispose));
  },
  move(): JsObject {
    const disposals = takeDisposals(undisposed(thisAsyncStack(this, "move")));
    return new JsAsyncDisposableStack(AsyncDisposableStackPrototype, disposals, false);
  },
  get disposed(): boolean {
    return thisAsyncStack(this, "disposed").$isDisposed;
  },
  [symbolAsyncDispose]: disposeAsyncFunction,
  [symbolToStringTag]: $readonly("AsyncDisposableStack"),
});

$define(globalObject, {
  DisposableStack: DisposableStackConstructor,
  AsyncDisposableStack: AsyncDisposableStackConstructor,
});

function thisStack(value: unknown, method: string): ResourceStack {
  if (!(value instanceof JsDisposableStack)) throwIncompatibleReceiver(`DisposableStack.prototype.${method}`, value);
  return value;
}

function thisAsyncStack(value: unknown, method: string): ResourceStack {
  if (value instanceof JsAsyncDisposableStack) return value;
  throwIncompatibleReceiver(`AsyncDisposableStack.prototype.${method}`, value);
}

function undisposed(stack: ResourceStack): ResourceStack {
  if (stack.$isDisposed) throw makeReferenceError("The stack is already disposed");
  return stack;
}

function disposalCallback(value: unknown): JsFunction {
  if (!$isCallable(value)) throwTypeError(`${describe(value)} is not a function`);
  return value;
}

function addDisposal(stack: ResourceStack, resource: unknown, method: unknown): void {
  stack.$lastDisposal = new Disposal(null, resource, method, stack.$lastDisposal);
}

function adoptValue(stack: ResourceStack, value: unknown, onDispose: unknown): unknown {
  const callback = disposalCallback(onDispose);
  addDisposal(stack, undefined, (): unknown => $call(callback, undefined, value));
  return value;
}

/** Marks the stack as disposed, and gives what it held unless it was so already. */
function takeDisposals(stack: ResourceStack): Disposal | undefined {
  const last = stack.$isDisposed ? undefined : stack.$lastDisposal;
  stack.$lastDisposal = undefined;
  stack.$isDisposed = true;
  return last;
}

/** DisposeResources from `first` on. `earlier` is the error so far, or the hole. */
function disposeInTurn(first: Disposal | undefined, earlier: unknown, hasAwaited: boolean, promise: JsPromise): void {
  let failure = earlier;
  let needsAwait = false;
  for (let next = first; next !== undefined; next = next.$earlierDisposal) {
    if (next.$disposalMethod === undefined) {
      needsAwait = true;
      continue;
    }
    try {
      return disposeAfter($call(next.$disposalMethod, next.$disposalResource), next.$earlierDisposal, failure, promise);
    } catch (error) {
      failure = suppressError(error, failure);
    }
  }
  if (needsAwait && !hasAwaited) disposeAfter(undefined, undefined, failure, promise);
  else if ($isHole(failure)) resolvePromise(promise, undefined);
  else rejectPromise(promise, failure);
}

function disposeAfter(awaited: unknown, rest: Disposal | undefined, failure: unknown, promise: JsPromise): void {
  awaitThen(
    awaited,
    (): void => disposeInTurn(rest, failure, true, promise),
    (error: unknown): void => disposeInTurn(rest, suppressError(error, failure), true, promise),
  );
}
