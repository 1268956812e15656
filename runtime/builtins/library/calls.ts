// A library's side of a call from its host. The code that `bindings/` generates calls the routines named `abi…`.

/** @reads */
declare function boundary_entry_point(): i32;
/** `message` is the address of a string in the host's form. */
declare function boundary_fail(message: i32): void;

/** For each entry point, the function that lifts its arguments, calls the program and lowers the result. */
const servedCalls: unknown[] = [];
let libraryHasStarted: boolean = false;

function abiServe(call: unknown): void {
  $push(servedCalls, call);
}

/** Every entry point comes here, so the first call runs the top level. */
function libraryMain(): void {
  try {
    if (!libraryHasStarted) {
      libraryHasStarted = true;
      host_start();
      $program();
      runJobs();
      while (servedCalls.length === 0 && runEventLoopOnce());
    }
    if (servedCalls.length === 0) throw makeError("The top level of the library did not run to its end");
    $call($dense(servedCalls, boundary_entry_point()), undefined);
    runJobs();
  } catch (thrown) {
    boundary_release(0);
    const message = boundary_allocate(8);
    lowerString("Uncaught " + describeFailure(thrown), message, (message + 4) | 0, "");
    boundary_fail(message);
  }
}

function describeFailure(thrown: unknown): string {
  if (inline_throws_primitives() && !$isObject(thrown)) return describe(thrown);
  const stack = trace_value(thrown as JsObject);
  return typeof stack === "string" ? stack : describeObject(thrown as JsObject) + trace_lines(thrown as JsObject);
}

function abiRunToEnd(): void {
  runEventLoop();
}

/** Waits for the value if it is a promise. Timers that it does not need stay for a later call. */
function abiSettled(value: unknown): unknown {
  if (!(value instanceof JsPromise)) return value;
  value.$promiseHandled = true;
  runJobs();
  while (value.$promiseState === PROMISE_PENDING && runEventLoopOnce());
  if (value.$promiseState === PROMISE_PENDING) throw makeError("An export returned a promise that can never settle");
  if (value.$promiseState === PROMISE_REJECTED) throw value.$promiseResult;
  return value.$promiseResult;
}

/** The error of a `result`, from what its function threw. An `Error` without a payload is a fault, and goes on. */
function abiPayload(thrown: unknown): unknown {
  if ($isObject(thrown) && hasOwnProperty(thrown, "payload")) return thrown.payload;
  if (thrown instanceof JsError) throw thrown;
  return thrown;
}

/** What an import throws for the error of its `result`. */
function makeHostError(payload: unknown): JsObject {
  const isText = typeof payload === "string";
  const error = makeError(isText ? payload : `${payload} (see error.payload)`);
  defineData(error, "payload", payload, isText ? 0 : ENUMERABLE);
  return error;
}
