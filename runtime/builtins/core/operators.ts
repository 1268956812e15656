// The operators, for any operands. Each tests for Numbers first and leaves the rest to other routines,
// as every site that is not optimised calls it.

// The operators that a BigInt has, numbered as `ArithOp` is.
const OPERATOR_ADD = 0;
const OPERATOR_SUBTRACT = 1;
const OPERATOR_MULTIPLY = 2;
const OPERATOR_DIVIDE = 3;
const OPERATOR_REMAINDER = 4;
const OPERATOR_EXPONENTIATE = 5;
const OPERATOR_AND = 6;
const OPERATOR_OR = 7;
const OPERATOR_XOR = 8;
const OPERATOR_SHIFT_LEFT = 9;
const OPERATOR_SHIFT_RIGHT = 10;
const OPERATOR_SHIFT_RIGHT_UNSIGNED = 11;

function areNumeric(left: unknown, right: unknown): boolean {
  return (
    (typeof left === "number" || typeof left === "bigint") && (typeof right === "number" || typeof right === "bigint")
  );
}

/** At least one operand is a BigInt. */
function bigIntOperation(operator: i32, left: unknown, right: unknown): bigint {
  if (inline_has_bigint() && typeof left === "bigint" && typeof right === "bigint") {
    return bigIntArithmetic(operator, left, right);
  }
  throwTypeError("Cannot mix BigInt and other types, use explicit conversions");
}

function bigIntStep(operator: i32, value: unknown): bigint {
  return bigIntOperation(operator, value, inline_has_bigint() ? bigint_from_number(1) : undefined);
}

function add(left: unknown, right: unknown): number | string | bigint {
  if (typeof left === "number" && typeof right === "number") return $compact(left + right);
  if (typeof left === "string" && typeof right === "string") return concat(left, right);
  return addConverting(left, right);
}

/** For operands that are no objects, symbols or BigInts. */
function addPlain(left: unknown, right: unknown): number | string {
  if (typeof left !== "string" && typeof right !== "string") return $compact(plainNumber(left) + plainNumber(right));
  return concat(primitiveToString(left), primitiveToString(right));
}

function addConverting(left: unknown, right: unknown): number | string | bigint {
  const first = $isObject(left) ? toPrimitive(left, "default") : left;
  const second = $isObject(right) ? toPrimitive(right, "default") : right;
  if (typeof first === "string" || typeof second === "string") return concat(toString(first), toString(second));
  if (areNumeric(first, second) && (typeof first === "bigint" || typeof second === "bigint")) {
    return bigIntOperation(OPERATOR_ADD, first, second);
  }
  return add(toNumeric(first), toNumeric(second));
}

function concat(left: string, right: string): string {
  const text = string_concat(left, right);
  if ($isHole(text)) throwInvalidStringLength();
  return text;
}

function subtract(left: unknown, right: unknown): number | bigint {
  if (typeof left === "number" && typeof right === "number") return $compact(left - right);
  if (areNumeric(left, right)) return bigIntOperation(OPERATOR_SUBTRACT, left, right);
  return subtract(toNumeric(left), toNumeric(right));
}

function multiply(left: unknown, right: unknown): number | bigint {
  if (typeof left === "number" && typeof right === "number") return $compact(left * right);
  if (areNumeric(left, right)) return bigIntOperation(OPERATOR_MULTIPLY, left, right);
  return multiply(toNumeric(left), toNumeric(right));
}

function divide(left: unknown, right: unknown): number | bigint {
  if (typeof left === "number" && typeof right === "number") return $compact(left / right);
  if (areNumeric(left, right)) return bigIntOperation(OPERATOR_DIVIDE, left, right);
  return divide(toNumeric(left), toNumeric(right));
}

function remainder(left: unknown, right: unknown): number | bigint {
  if (typeof left === "number" && typeof right === "number") return $compact(left % right);
  if (areNumeric(left, right)) return bigIntOperation(OPERATOR_REMAINDER, left, right);
  return remainder(toNumeric(left), toNumeric(right));
}

function exponentiate(left: unknown, right: unknown): number | bigint {
  if (typeof left === "number" && typeof right === "number") return $compact(left ** right);
  if (areNumeric(left, right)) return bigIntOperation(OPERATOR_EXPONENTIATE, left, right);
  return exponentiate(toNumeric(left), toNumeric(right));
}

function bitAnd(left: unknown, right: unknown): i32 | bigint {
  if (typeof left === "number" && typeof right === "number") return left & right;
  if (areNumeric(left, right)) return bigIntOperation(OPERATOR_AND, left, right);
  return bitAnd(toNumeric(left), toNumeric(right));
}

function bitOr(left: unknown, right: unknown): i32 | bigint {
  if (typeof left === "number" && typeof right === "number") return left | right;
  if (areNumeric(left, right)) return bigIntOperation(OPERATOR_OR, left, right);
  return bitOr(toNumeric(left), toNumeric(right));
}

function bitXor(left: unknown, right: unknown): i32 | bigint {
  if (typeof left === "number" && typeof right === "number") return left ^ right;
  if (areNumeric(left, right)) return bigIntOperation(OPERATOR_XOR, left, right);
  return bitXor(toNumeric(left), toNumeric(right));
}

function shiftLeft(left: unknown, right: unknown): i32 | bigint {
  if (typeof left === "number" && typeof right === "number") return left << right;
  if (areNumeric(left, right)) return bigIntOperation(OPERATOR_SHIFT_LEFT, left, right);
  return shiftLeft(toNumeric(left), toNumeric(right));
}

function shiftRight(left: unknown, right: unknown): i32 | bigint {
  if (typeof left === "number" && typeof right === "number") return left >> right;
  if (areNumeric(left, right)) return bigIntOperation(OPERATOR_SHIFT_RIGHT, left, right);
  return shiftRight(toNumeric(left), toNumeric(right));
}

function shiftRightUnsigned(left: unknown, right: unknown): u32 {
  if (typeof left === "number" && typeof right === "number") return $compact(left >>> right) as u32;
  // This throws, as a BigInt has no such operator.
  if (areNumeric(left, right)) bigIntOperation(OPERATOR_SHIFT_RIGHT_UNSIGNED, left, right);
  return shiftRightUnsigned(toNumeric(left), toNumeric(right));
}

function negate(value: unknown): number | bigint {
  if (typeof value === "number") return $compact(-value);
  return inline_has_bigint() && typeof value === "bigint" ? bigIntNegate(value) : negate(toNumeric(value));
}

function bitNot(value: unknown): i32 | bigint {
  if (typeof value === "number") return ~value;
  return typeof value === "bigint" ? bigIntStep(OPERATOR_SUBTRACT, negate(value)) : bitNot(toNumeric(value));
}

function increment(value: unknown): number | bigint {
  if (typeof value === "number") return $compact(value + 1);
  return typeof value === "bigint" ? bigIntStep(OPERATOR_ADD, value) : increment(toNumeric(value));
}

function decrement(value: unknown): number | bigint {
  if (typeof value === "number") return $compact(value - 1);
  return typeof value === "bigint" ? bigIntStep(OPERATOR_SUBTRACT, value) : decrement(toNumeric(value));
}

function less(left: unknown, right: unknown): boolean {
  if (typeof left === "number" && typeof right === "number") return left < right;
  return compareValues(left, right) < 0;
}

function lessOrEqual(left: unknown, right: unknown): boolean {
  if (typeof left === "number" && typeof right === "number") return left <= right;
  return compareValues(left, right) <= 0;
}

function greater(left: unknown, right: unknown): boolean {
  if (typeof left === "number" && typeof right === "number") return left > right;
  return compareValues(left, right) > 0;
}

function greaterOrEqual(left: unknown, right: unknown): boolean {
  if (typeof left === "number" && typeof right === "number") return left >= right;
  return compareValues(left, right) >= 0;
}

/** The sign of the comparison, or NaN if the two have no order. */
function compareValues(left: unknown, right: unknown): number {
  const first = $isObject(left) ? toPrimitive(left, "number") : left;
  const second = $isObject(right) ? toPrimitive(right, "number") : right;
  if (typeof first === "string" && typeof second === "string") return string_compare(first, second);
  if (inline_has_bigint()) {
    if (typeof first === "bigint") return compareBigIntWith(first, second);
    if (typeof second === "bigint") return -compareBigIntWith(second, first);
  }
  const x = toNumber(first);
  const y = toNumber(second);
  return x < y ? -1 : x > y ? 1 : x === y ? 0 : NaN;
}

function compareBigIntWith(value: bigint, primitive: unknown): number {
  const other = typeof primitive === "string" ? stringToBigInt(primitive) : toNumeric(primitive);
  return other === undefined ? NaN : bigIntCompare(value, other);
}

function looseEqual(left: unknown, right: unknown): boolean {
  if (typeof left === "number" && typeof right === "number") return left === right;
  if (typeof left === "string" && typeof right === "string") return left === right;
  if (left === undefined || left === null) return right === undefined || right === null;
  if (right === undefined || right === null) return false;
  if ($isObject(left)) return $isObject(right) ? left === right : looseEqual(toPrimitive(left, "default"), right);
  if ($isObject(right)) return looseEqual(left, toPrimitive(right, "default"));
  if (typeof left === "symbol" || typeof right === "symbol") return left === right;
  return compareValues(left, right) === 0;
}

function instanceOf(value: unknown, constructor: unknown): boolean {
  if (!$isObject(constructor)) throwTypeError("Right-hand side of 'instanceof' is not an object");
  const method = constructor[symbolHasInstance];
  if (method === functionHasInstance) {
    const answer = function_has_instance(constructor, value);
    return $isHole(answer) ? ordinaryHasInstance(constructor, value) : answer;
  }
  if (method !== undefined && method !== null) return !!$call(requireCallable(method), constructor, value);
  if (!$isCallable(constructor)) throwTypeError("Right-hand side of 'instanceof' is not callable");
  return ordinaryHasInstance(constructor, value);
}

function ordinaryHasInstance(constructor: unknown, value: unknown): boolean {
  if (!$isCallable(constructor)) return false;
  const known = function_prototype(constructor);
  if (!$isHole(known)) return $isObject(value) && inheritsFrom(value, known);
  const target = object_peek(constructor, boundTarget);
  if (target !== undefined) return instanceOf(value, target);
  if (!$isObject(value)) return false;
  const prototype = constructor.prototype;
  if (!$isObject(prototype)) {
    throwTypeError("Function has non-object prototype '" + describe(prototype) + "' in instanceof check");
  }
  return inheritsFrom(value, prototype);
}

/** @inline */
function inheritsFrom(object: JsObject, prototype: JsObject): boolean {
  const answer = object_inherits(object, prototype);
  return $isHole(answer) ? inheritsThroughProxy(object, prototype) : answer;
}

function inheritsThroughProxy(object: JsObject, prototype: JsObject): boolean {
  let proxies: i32 = 0;
  for (let next = getPrototypeOf(object); next !== null; next = getPrototypeOf(next)) {
    proxies = countProxies(next, proxies);
    if (next === prototype) return true;
  }
  return false;
}
