// Making and throwing errors, and showing values in their messages. Every program links much of this,
// so it runs no user code and reaches little.

/**
 * @kind Error
 * @spare 3
 */
declare class JsError extends Slots {
  constructor(prototype: JsObject | null);
}

/** With `above`, the trace starts at the caller of that function. */
function makeErrorWith(prototype: JsObject, message: string | undefined, above?: JsFunction): JsObject {
  const error = new JsError(prototype);
  frame_start_error(error, above);
  if (message !== undefined) object_append(error, "message", message, HIDDEN);
  return error;
}

function errorSummary(name: string, message: string): string {
  if (message.length === 0) return name;
  return name.length === 0 ? message : name + ": " + message;
}

function makeError(message: string): JsObject {
  return makeErrorWith(ErrorPrototype, message);
}

function makeTypeError(message: string): JsObject {
  return makeErrorWith(TypeErrorPrototype, message);
}

function makeRangeError(message: string): JsObject {
  return makeErrorWith(RangeErrorPrototype, message);
}

function makeSyntaxError(message: string): JsObject {
  return makeErrorWith(SyntaxErrorPrototype, message);
}

function makeReferenceError(message: string): JsObject {
  return makeErrorWith(ReferenceErrorPrototype, message);
}

function makeAggregateError(errors: unknown[], message: string): JsObject {
  const error = makeErrorWith(AggregateErrorPrototype, message);
  object_append(error, "errors", errors, HIDDEN);
  return error;
}

function throwTypeError(message: string): never {
  throw makeTypeError(message);
}

function throwRangeError(message: string): never {
  throw makeRangeError(message);
}

function throwSyntaxError(message: string): never {
  throw makeSyntaxError(message);
}

function throwReferenceError(message: string): never {
  throw makeReferenceError(message);
}

function throwURIError(message: string): never {
  throw makeErrorWith(URIErrorPrototype, message);
}

function throwNoCodeFromText(): never {
  throw makeErrorWith(EvalErrorPrototype, "Code generation from strings is not possible in a program compiled by aotc");
}

function throwNotCallable(text: string): never {
  throwTypeError(text + " is not a function");
}

function throwUninitialized(name: string): never {
  if (name === "this") {
    throwReferenceError(
      "Must call super constructor in derived class before accessing 'this' or returning from derived constructor",
    );
  }
  throwReferenceError("Cannot access '" + name + "' before initialization");
}

function throwStackOverflow(): never {
  throwRangeError("Maximum call stack size exceeded");
}

/** A walk that looks for each object among all that enclose it takes quadratic time, so it stops at this depth. */
const MAX_NESTING = 12_000;

/** Proxies can make a chain of prototypes endless. Gives how many a walk has met, with this object. */
function countProxies(object: JsObject, earlier: i32): i32 {
  if (earlier > 200_000) throwStackOverflow();
  return isProxy(object) ? (earlier + 1) | 0 : earlier;
}

/** Any value as text, without running user code. */
function describe(value: unknown): string {
  if (typeof value === "symbol") return symbolDescriptiveString(value);
  return $isObject(value) ? describeObject(value) : primitiveToString(value);
}

function describeObject(value: JsObject): string {
  const message = object_peek(value, "message");
  if (typeof message !== "string") return "#<" + className(value) + ">";
  const name = object_peek(value, "name");
  return errorSummary(typeof name === "string" ? name : className(value), message);
}

function className(object: JsObject): string {
  const constructor = object_peek_constructor(object);
  const name = $isCallable(constructor) ? function_initial_name(constructor) : "";
  if (name.length !== 0) return name;
  return $isArray(object) ? "Array" : $isCallable(object) ? "Function" : "Object";
}

/** A value with its type, as in `number 1 is not a function`. */
function describeWithType(value: unknown): string {
  if (typeof value === "string") return 'string "' + value + '"';
  const isShown = value === null || typeof value === "number" || typeof value === "boolean";
  return isShown ? typeOf(value) + " " + primitiveToString(value) : typeOf(value);
}

function describeName(key: string | symbol): string {
  if (typeof key === "string") return key;
  return symbol_is_private(key) ? (symbol_description(key) ?? "") : symbolDescriptiveString(key);
}

function describeKey(key: unknown): string {
  return typeof key === "symbol" ? describeName(key) : describe(key);
}

function throwIncompatibleReceiver(method: string, receiver: unknown): never {
  throwTypeError("Method " + method + " called on incompatible receiver " + describe(receiver));
}
