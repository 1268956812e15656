// The property `stack`. As in V8 it is an own accessor, and its text is made when it is first read.

declare function frame_start_error(error: JsObject, above: JsFunction | undefined): void;
declare function frame_capture_trace(object: JsObject, above: JsFunction | undefined): void;
declare function trace_holder(object: JsObject): JsObject | undefined;
declare function trace_value(holder: JsObject): unknown;
declare function trace_replace(holder: JsObject, value: unknown): void;
declare function trace_lines(holder: JsObject): string;
declare function trace_report(holder: JsObject): void;

/** The key under which the kernel keeps a trace. */
const symbolTrace = $privateSymbol("trace");

/** The kernel copies this object's accessor to each error. */
const stackModel = $object(null);
$define(stackModel, {
  get stack(): unknown {
    const holder = $isObject(this) ? trace_holder(this) : undefined;
    if (holder === undefined) return undefined;
    const value = trace_value(holder);
    if (!$isHole(value)) return value;
    const lines = trace_lines(holder);
    // A getter of the name or the message may itself read the stack.
    trace_replace(holder, "Error" + lines);
    const text = errorToString(holder) + lines;
    trace_replace(holder, text);
    return text;
  },
  set stack(value: unknown) {
    const holder = $isObject(this) ? trace_holder(this) : undefined;
    if (holder !== undefined) trace_replace(holder, value);
  },
});

function captureStackTrace(object: JsObject, above: unknown): void {
  if (!object_is_extensible(object)) requireDefined(STATUS_NOT_EXTENSIBLE, "stack");
  const get = object_own_part(stackModel, "stack", false);
  defineAccessor(object, "stack", get, object_own_part(stackModel, "stack", true), CONFIGURABLE);
  frame_capture_trace(object, tracedFunction(above));
}

function tracedFunction(value: unknown): JsFunction | undefined {
  return $isCallable(value) && !isProxy(value) ? value : undefined;
}

/** Writes an object that nothing caught to standard error, without running user code. */
function reportUncaught(thrown: JsObject): void {
  const stack = trace_value(thrown);
  host_write(2, typeof stack === "string" ? stack : describeObject(thrown));
  trace_report(thrown);
}
