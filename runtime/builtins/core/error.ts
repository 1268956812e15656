// `Error` and its subclasses. The routines that throw them are in `throw.ts`.

const ErrorPrototype = $object(ObjectPrototype);
const ErrorConstructor = $constructor("Error", 1, ErrorPrototype, function (message: unknown, options: unknown) {
  return constructError(new.target, ErrorPrototype, message, options);
});
$define(globalObject, { Error: ErrorConstructor });

$define(ErrorPrototype, {
  name: "Error",
  message: "",
  toString(): string {
    if (!$isObject(this)) throwIncompatibleReceiver("Error.prototype.toString", this);
    return errorToString(this);
  },
});

$define(ErrorConstructor, {
  captureStackTrace(object: unknown, above: unknown): void {
    if (!$isObject(object) || isProxy(object)) throwTypeError("Invalid argument " + describe(object));
    captureStackTrace(object, above);
  },
  isError(value: unknown): boolean {
    return $hasKind(value, "Error");
  },
  stackTraceLimit: $enumerable(10),
});

function errorToString(error: JsObject): string {
  const name = error.name;
  const title = name === undefined ? "Error" : toString(name);
  const message = error.message;
  return errorSummary(title, message === undefined ? "" : toString(message));
}

function constructError(newTarget: unknown, fallback: JsObject, message: unknown, options: unknown): JsObject {
  const prototype = getPrototypeFromConstructor(newTarget, fallback);
  // The trace starts where `new` is, not in the constructors of subclasses.
  const above = prototype === fallback ? undefined : tracedFunction(newTarget);
  const error = makeErrorWith(prototype, message === undefined ? undefined : toString(message), above);
  if ($isObject(options) && hasProperty(options, "cause")) object_append(error, "cause", options.cause, HIDDEN);
  return error;
}

const EvalErrorPrototype = $object(ErrorPrototype);
const EvalErrorConstructor = $constructor(
  "EvalError",
  1,
  EvalErrorPrototype,
  function (message: unknown, options: unknown): JsObject {
    return constructError(new.target, EvalErrorPrototype, message, options);
  },
  ErrorConstructor,
);
$define(EvalErrorPrototype, { name: "EvalError", message: "" });

const RangeErrorPrototype = $object(ErrorPrototype);
const RangeErrorConstructor = $constructor(
  "RangeError",
  1,
  RangeErrorPrototype,
  function (message: unknown, options: unknown): JsObject {
    return constructError(new.target, RangeErrorPrototype, message, options);
  },
  ErrorConstructor,
);
$define(RangeErrorPrototype, { name: "RangeError", message: "" });

const ReferenceErrorPrototype = $object(ErrorPrototype);
const ReferenceErrorConstructor = $constructor(
  "ReferenceError",
  1,
  ReferenceErrorPrototype,
  function (message: unknown, options: unknown): JsObject {
    return constructError(new.target, ReferenceErrorPrototype, message, options);
  },
  ErrorConstructor,
);
$define(ReferenceErrorPrototype, { name: "ReferenceError", message: "" });

const SyntaxErrorPrototype = $object(ErrorPrototype);
const SyntaxErrorConstructor = $constructor(
  "SyntaxError",
  1,
  SyntaxErrorPrototype,
  function (message: unknown, options: unknown): JsObject {
    return constructError(new.target, SyntaxErrorPrototype, message, options);
  },
  ErrorConstructor,
);
$define(SyntaxErrorPrototype, { name: "SyntaxError", message: "" });

const TypeErrorPrototype = $object(ErrorPrototype);
const TypeErrorConstructor = $constructor(
  "TypeError",
  1,
  TypeErrorPrototype,
  function (message: unknown, options: unknown): JsObject {
    return constructError(new.target, TypeErrorPrototype, message, options);
  },
  ErrorConstructor,
);
$define(TypeErrorPrototype, { name: "TypeError", message: "" });

const URIErrorPrototype = $object(ErrorPrototype);
const URIErrorConstructor = $constructor(
  "URIError",
  1,
  URIErrorPrototype,
  function (message: unknown, options: unknown): JsObject {
    return constructError(new.target, URIErrorPrototype, message, options);
  },
  ErrorConstructor,
);
$define(URIErrorPrototype, { name: "URIError", message: "" });

const AggregateErrorPrototype = $object(ErrorPrototype);
const AggregateErrorConstructor = $constructor(
  "AggregateError",
  2,
  AggregateErrorPrototype,
  function (errors: unknown, message: unknown, options: unknown): JsObject {
    const error = constructError(new.target, AggregateErrorPrototype, message, options);
    object_append(error, "errors", iterableToList(errors), HIDDEN);
    return error;
  },
  ErrorConstructor,
);
$define(AggregateErrorPrototype, { name: "AggregateError", message: "" });

$define(globalObject, {
  AggregateError: AggregateErrorConstructor,
  EvalError: EvalErrorConstructor,
  RangeError: RangeErrorConstructor,
  ReferenceError: ReferenceErrorConstructor,
  SyntaxError: SyntaxErrorConstructor,
  TypeError: TypeErrorConstructor,
  URIError: URIErrorConstructor,
});
