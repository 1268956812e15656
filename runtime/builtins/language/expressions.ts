// Functions, literals, destructuring and `yield*`.

/** The `this` of a sloppy function that was given a primitive. */
function sloppyThis(value: unknown): JsObject {
  return value === undefined || value === null ? globalObject : toObject(value);
}

function makeGeneratorFunction(closure: JsFunction, inherited: JsObject): void {
  defineData(closure, "prototype", $create(inherited), WRITABLE);
}

/** The list has no holes. */
function copyListFrom(list: unknown[], start: u32): unknown[] {
  return start < list.length ? array_slice(list, start, list.length) : [];
}

function appendElision(list: unknown[]): void {
  array_lengthen(list, (list.length + 1) as u32);
}

/** `__proto__: value` in an object literal. */
function setLiteralPrototype(object: JsObject, value: unknown): void {
  if (value === null || $isObject(value)) setPrototypeOf(object, value);
}

function createTemplateObject(cooked: unknown[] & JsObject, raw: unknown[] & JsObject): JsObject {
  freeze(raw);
  defineData(cooked, "raw", raw, 0);
  freeze(cooked);
  return cooked;
}

function throwNullishBase(base: undefined | null, key: unknown): never {
  const reading = typeof key === "string" || typeof key === "number" ? ` (reading '${key}')` : "";
  throwTypeError(`Cannot read properties of ${base === null ? "null" : "undefined"}${reading}`);
}

/** @inline */
function requireDestructurable(value: unknown): void {
  if (value === undefined) throwTypeError("Cannot destructure 'undefined' as it is undefined.");
  if (value === null) throwTypeError("Cannot destructure 'null' as it is null.");
}

/**
 * As `iterateStep`, for a gap in a pattern: the result's `value` is not read.
 * @inline
 */
function iterateSkip(iterator: JsObject | Hole, next: unknown, index: int): unknown {
  if ($isHole(iterator)) return iterateStep(iterator, next, index);
  return requireIterResult($call(next, iterator)).done ? $hole : undefined;
}

/** What the iterator's `return` gives, or the hole if it has none. */
function callIteratorReturn(iterator: JsObject): unknown {
  const method = getMethod(iterator, "return");
  return method === undefined ? $hole : $call(method, iterator);
}

/** Passes on to the inner iterator of `yield*` what the generator was sent. Gives the hole if it lacks the method. */
function delegateStep(iterator: JsObject, next: unknown, mode: i32, sent: unknown): unknown {
  if (mode === RESUME_NEXT) return $call(next, iterator, sent);
  const method = mode === RESUME_THROW ? getMethod(iterator, "throw") : getMethod(iterator, "return");
  return method === undefined ? $hole : $call(method, iterator, sent);
}
