// Names that are properties of an object: the global object, or that of a `with` statement.

/** Strict code may assign only to a global that exists. */
function requireGlobal(name: string): void {
  if (!hasProperty(globalObject, name)) throwReferenceError(`${name} is not defined`);
}

/** The attributes of a global, taking one that is absent as configurable. */
function globalAttributes(name: string): i32 {
  const existing = getOwnProperty(globalObject, name);
  return existing === undefined ? CONFIGURABLE : existing.$descriptorFlags;
}

function checkGlobalLexical(name: string): void {
  if ((globalAttributes(name) & CONFIGURABLE) === 0) throwSyntaxError(`Identifier '${name}' has already been declared`);
}

function checkGlobalFunction(name: string): void {
  const attributes = globalAttributes(name);
  if ((attributes & CONFIGURABLE) === 0 && attributes !== (WRITABLE | ENUMERABLE)) {
    throwTypeError(`Cannot redefine property: ${name}`);
  }
}

function declareGlobalFunction(name: string, value: JsFunction): void {
  defineData(globalObject, name, value, WRITABLE | ENUMERABLE);
}

function declareGlobalVariable(name: string): void {
  if (!hasOwnProperty(globalObject, name)) defineData(globalObject, name, undefined, WRITABLE | ENUMERABLE);
}

/** @kind EvalVariables */
declare class EvalVariables extends Slots {
  constructor(prototype: null);
}

function createEvalObject(): JsObject {
  return new EvalVariables(null);
}

/** A declaration in the text of a sloppy `eval`. The value is the hole for a `var`. */
function declareEvalVariable(object: JsObject, name: string, value: JsFunction | Hole): void {
  const existing = getOwnProperty(object, name);
  if (existing === undefined) defineData(object, name, $isHole(value) ? undefined : value, PLAIN);
  else if ($isHole(value)) return;
  else if ((existing.$descriptorFlags & CONFIGURABLE) !== 0) defineData(object, name, value, PLAIN);
  else object[name] = value;
}

/** The `this` of a function that was looked up by `withLookup`. */
function withReceiver(found: JsObject | Hole): JsObject | undefined {
  return $isHole(found) || found instanceof EvalVariables ? undefined : found;
}

/** One step outwards through `with` statements: the object that has the name so far, or the hole. */
function withLookup(found: JsObject | Hole, object: JsObject, name: string): JsObject | Hole {
  if (!$isHole(found) || !hasProperty(object, name)) return found;
  const unscopables = object[symbolUnscopables];
  return $isObject(unscopables) && unscopables[name] ? $hole : object;
}

/** The property may have gone since it was looked up. */
function withHas(object: JsObject, name: string, strict: boolean): boolean {
  const present = hasProperty(object, name);
  if (!present && strict) throwReferenceError(`${name} is not defined`);
  return present;
}

function withGet(object: JsObject, name: string, strict: boolean): unknown {
  return withHas(object, name, strict) ? object[name] : undefined;
}

function withSet(object: JsObject, name: string, strict: boolean, value: unknown): void {
  withHas(object, name, strict);
  if (strict) object[name] = value;
  else setKeyedSloppy(object, name, value);
}
