// `using` declarations, their symbols, and `SuppressedError`.

const symbolDispose = $symbol("Symbol.dispose");
const symbolAsyncDispose = $symbol("Symbol.asyncDispose");
$define(SymbolConstructor, { dispose: $frozen(symbolDispose), asyncDispose: $frozen(symbolAsyncDispose) });

const SuppressedErrorPrototype = $object(ErrorPrototype);
const SuppressedErrorConstructor = $constructor(
  "SuppressedError",
  3,
  SuppressedErrorPrototype,
  function (error: unknown, suppressed: unknown, message: unknown): JsObject {
    return linkErrors(constructError(new.target, SuppressedErrorPrototype, message, undefined), error, suppressed);
  },
  ErrorConstructor,
);
$define(SuppressedErrorPrototype, { name: "SuppressedError", message: "" });
$define(globalObject, { SuppressedError: SuppressedErrorConstructor });

function linkErrors(both: JsObject, error: unknown, suppressed: unknown): JsObject {
  defineData(both, "error", error, HIDDEN);
  defineData(both, "suppressed", suppressed, HIDDEN);
  return both;
}

/** What to throw when disposal fails. `earlier` is what was being thrown, or the hole. */
function suppressError(error: unknown, earlier: unknown): unknown {
  if ($isHole(earlier)) return error;
  return linkErrors(makeErrorWith(SuppressedErrorPrototype, "An error was suppressed during disposal"), error, earlier);
}

/** Gives `undefined` if there is nothing to dispose of. */
function disposerOf(resource: unknown): JsFunction | undefined {
  if (resource === undefined || resource === null) return undefined;
  if (!$isObject(resource)) throwTypeError("An object is expected with `using` declarations");
  return getMethod(resource, symbolDispose) ?? throwTypeError("Symbol(Symbol.dispose) is not a function");
}

function asyncDisposerOf(resource: unknown): unknown {
  const method = $isObject(resource) ? getMethod(resource, symbolAsyncDispose) : undefined;
  if (method !== undefined) return method;
  const dispose = disposerOf(resource);
  if (dispose === undefined) return undefined;
  // What a synchronous method returns is not awaited.
  return (): JsObject => {
    const promise = newPromise(PromisePrototype);
    try {
      $call(dispose, resource);
      resolvePromise(promise, undefined);
    } catch (error) {
      rejectPromise(promise, error);
    }
    return promise;
  };
}
