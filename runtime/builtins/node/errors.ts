// Node's errors, which have a `code`, and the checks of arguments that throw them.
//
// Only `throwInvalidArgValue` links the inspector.

const codedErrorToString = $function("toString", function (this: unknown): string {
  const error = toObject(this);
  return `${toString(error.name)} [${toString(error.code)}]: ${toString(error.message)}`;
});

const CodedErrorPrototype = $object(ErrorPrototype);
$define(CodedErrorPrototype, { toString: codedErrorToString });
const CodedTypeErrorPrototype = $object(TypeErrorPrototype);
$define(CodedTypeErrorPrototype, { toString: codedErrorToString });
const CodedRangeErrorPrototype = $object(RangeErrorPrototype);
$define(CodedRangeErrorPrototype, { toString: codedErrorToString });

function makeCodedErrorWith(prototype: JsObject, name: string, code: string, message: string): JsObject {
  const error = makeErrorWith(prototype, message);
  object_append(error, "code", code, PLAIN);
  trace_replace(error, `${name} [${code}]: ${message}${trace_lines(error)}`);
  return error;
}

function makeCodedError(code: string, message: string): JsObject {
  return makeCodedErrorWith(CodedErrorPrototype, "Error", code, message);
}

function makeCodedTypeError(code: string, message: string): JsObject {
  return makeCodedErrorWith(CodedTypeErrorPrototype, "TypeError", code, message);
}

function makeCodedRangeError(code: string, message: string): JsObject {
  return makeCodedErrorWith(CodedRangeErrorPrototype, "RangeError", code, message);
}

/** A name with a dot is that of a property. */
function argumentRole(name: string): string {
  for (let i: i32 = 0; i < name.length; i = (i + 1) | 0) if ($charCodeAt(name, i) === 0x2e) return "property";
  return "argument";
}

/** What follows "Received" where a value has the wrong type. */
function receivedType(value: unknown): string {
  if (value === undefined) return "undefined";
  if (value === null) return "null";
  if ($isCallable(value)) return `function ${toString(value.name)}`;
  if ($isObject(value)) {
    const constructor = value.constructor;
    if ($isObject(constructor) && "name" in constructor) return `an instance of ${toString(constructor.name)}`;
    return enumerableOwnKeys(value).length === 0 ? "[Object: null prototype] {}" : "[Object: null prototype]";
  }
  if (typeof value !== "string") return `type ${typeOf(value)} (${primitiveText(value as Primitive)})`;
  const text = value.length > 28 ? `${text_slice(value, 0, 25)}...` : value;
  return `type string (${textIncludes(text, "'") ? quoteJsonString(text) : `'${text}'`})`;
}

/** `expected` follows "must be", as in "of type string or an instance of Buffer". */
function throwInvalidArgType(name: string, expected: string, value: unknown): never {
  const subject = textIncludes(name, " argument") ? name : `"${name}" ${argumentRole(name)}`;
  const message = `The ${subject} must be ${expected}. Received ${receivedType(value)}`;
  throw makeCodedTypeError("ERR_INVALID_ARG_TYPE", message);
}

function throwInvalidArgValue(name: string, value: unknown, reason?: string): never {
  throwInvalidArgText(name, inspectWithOptions(value, undefined), reason ?? "is invalid");
}

/** `shown` is the value, inspected. */
function throwInvalidArgText(name: string, shown: string, reason: string): never {
  const received = shown.length > 128 ? `${text_slice(shown, 0, 128)}...` : shown;
  const message = `The ${argumentRole(name)} '${name}' ${reason}. Received ${received}`;
  throw makeCodedTypeError("ERR_INVALID_ARG_VALUE", message);
}

/** `range` follows "must be", as in ">= 0 && <= 9". */
function throwOutOfRange(name: string, range: string, value: unknown): never {
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${receivedNumber(value)}`;
  throw makeCodedRangeError("ERR_OUT_OF_RANGE", message);
}

function receivedNumber(value: unknown): string {
  if (typeof value === "number" && numberIsIntegral(value) && $math("abs", value) > 2 ** 32) {
    return console_separate_digits(numberToString(value));
  }
  if (inline_has_bigint() && typeof value === "bigint" && $math("abs", bigIntToNumber(value)) > 2 ** 32) {
    return console_separate_digits(primitiveText(value));
  }
  return typeof value === "string"
    ? `'${value}'`
    : $isObject(value)
      ? describe(value)
      : primitiveText(value as Primitive);
}

/** `names` is such as `"name" and "value" arguments`. */
function throwMissingArgs(names: string): never {
  throw makeCodedTypeError("ERR_MISSING_ARGS", `The ${names} must be specified`);
}

function throwInvalidThis(type: string): never {
  throw makeCodedTypeError("ERR_INVALID_THIS", `Value of "this" must be of type ${type}`);
}

/** @inline */
function requireStringArg(value: unknown, name: string): string {
  if (typeof value !== "string") throwInvalidArgType(name, "of type string", value);
  return value;
}

/** @inline */
function requireNumberArg(value: unknown, name: string): number {
  if (typeof value !== "number") throwInvalidArgType(name, "of type number", value);
  return value;
}

function requireBooleanArg(value: unknown, name: string): boolean {
  if (typeof value !== "boolean") throwInvalidArgType(name, "of type boolean", value);
  return value;
}

function requireFunctionArg(value: unknown, name: string): JsFunction {
  if (!$isCallable(value)) throwInvalidArgType(name, "of type function", value);
  return value;
}

/** Neither an array nor a function. */
function requireObjectArg(value: unknown, name: string): JsObject {
  if (!$isObject(value) || $isCallable(value) || isArray(value)) throwInvalidArgType(name, "of type object", value);
  return value;
}

/** The bounds are safe integers. */
function requireIntegerArg(value: unknown, name: string, min: number, max: number): int {
  const number = requireNumberArg(value, name);
  if (!numberIsIntegral(number)) throwOutOfRange(name, "an integer", number);
  if (number < min || number > max) throwOutOfRange(name, `>= ${min} && <= ${max}`, number);
  return $compact(number + 0);
}
