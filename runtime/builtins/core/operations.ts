// The specification's operations on objects.

/** No list of arguments or keys is longer. */
const MAX_LIST_LENGTH = 0x4000000;

/** @inline */
function getMethod(value: unknown, key: Key): JsFunction | undefined {
  const method = (value as Indexable)[key];
  return method === undefined || method === null ? undefined : requireCallable(method);
}

/** @inline */
function invoke0(value: unknown, key: Key): unknown {
  return $call(requireCallable((value as Indexable)[key]), value);
}

/** @inline */
function isArray(value: unknown): boolean {
  return $isArray(value) || ($hasKind(value, "Proxy") && isProxyOfArray(value as JsObject));
}

function isProxyOfArray(proxy: JsObject): boolean {
  let target: JsObject | null = proxy;
  while (target !== null && isProxy(target)) target = inline_proxy_target(target);
  if (target === null) throwRevoked("IsArray");
  return $isArray(target);
}

/** @inline */
function lengthOfArrayLike(object: JsObject): int {
  return $isArray(object) ? object.length : toLength(object.length);
}

/** A new list. */
function createListFromArrayLike(object: unknown): unknown[] {
  if (!$isObject(object)) throwTypeError("CreateListFromArrayLike called on non-object");
  const length = lengthOfArrayLike(object);
  const dense = object_dense_list(object, length);
  if (!$isHole(dense)) return dense;
  if (length > MAX_LIST_LENGTH) throwInvalidArrayLength();
  const list: unknown[] = [];
  for (let index = 0; index < length; index++) $push(list, object[index]);
  return list;
}

function speciesConstructor(object: JsObject, fallback: JsFunction): JsFunction {
  const constructor: unknown = object.constructor;
  if (constructor === undefined) return fallback;
  if (!$isObject(constructor)) throwTypeError("The .constructor property is not an object");
  const species = constructor[symbolSpecies];
  if (species === undefined || species === null) return fallback;
  if (!$isConstructor(species)) throwTypeError("object.constructor[Symbol.species] is not a constructor");
  return species as JsFunction;
}

/** `newTarget` is a constructor, or `undefined` for a call without `new`. */
function getPrototypeFromConstructor(newTarget: unknown, fallback: JsObject): JsObject {
  if (!$isObject(newTarget)) return fallback;
  const known = function_prototype(newTarget);
  if (!$isHole(known)) return known;
  const prototype = newTarget.prototype;
  if ($isObject(prototype)) {
    inline_object_watch(prototype);
    return prototype;
  }
  // GetFunctionRealm can fail, although there is only one realm.
  if (isProxy(newTarget)) isProxyOfArray(newTarget);
  return fallback;
}

function createThis(callee: unknown, newTarget: unknown, text: string): JsObject | undefined {
  if ($hasKind(callee, "Constructor")) {
    const known = function_prototype(newTarget as JsObject);
    const prototype = $isHole(known) ? getPrototypeFromConstructor(newTarget, ObjectPrototype) : known;
    return function_instance(newTarget as JsObject, prototype);
  }
  if (!$isConstructor(callee)) throwTypeError(text + " is not a constructor");
  return undefined;
}

function freeze(object: JsObject): JsObject {
  setIntegrityLevel(object, WRITABLE | CONFIGURABLE);
  return object;
}

/** Takes the attributes `lost` from every property, or throws. */
function setIntegrityLevel(object: JsObject, lost: i32): void {
  preventExtensionsOrThrow(object);
  if (object_take_attributes(object, lost)) return;
  const keys = ownKeys(object);
  for (let index = 0; index < keys.length; index++) {
    const attributes = (lost & WRITABLE) === 0 ? 0 : ownAttributes(object, keys[index]);
    if (attributes < 0) continue;
    const mentioned = (attributes & ACCESSOR) === 0 ? lost : CONFIGURABLE;
    const flags = ALL_ABSENT & ~(mentioned << ABSENT_SHIFT);
    requireDefined(defineFields(object, keys[index], $hole, $hole, flags), keys[index]);
  }
}

/** Whether it is not extensible, and no property has any of the attributes `lost`. */
function testIntegrityLevel(object: JsObject, lost: i32): boolean {
  if (isExtensible(object)) return false;
  const keys = ownKeys(object);
  for (let index = 0; index < keys.length; index++) {
    const attributes = ownAttributes(object, keys[index]);
    if (attributes >= 0 && (attributes & lost) !== 0) return false;
  }
  return true;
}

function preventExtensionsOrThrow(object: JsObject): void {
  if (preventExtensions(object)) return;
  throwTypeError(isProxy(object) ? "'preventExtensions' on proxy: trap returned falsish" : "Cannot prevent extensions");
}

function setPrototypeOrThrow(object: JsObject, prototype: JsObject | null): void {
  const status = changePrototype(object, prototype);
  if (status === STATUS_DONE) return;
  if (status === STATUS_NOT_EXTENSIBLE) throwTypeError(describe(object) + " is not extensible");
  if (status === STATUS_NOT_CONFIGURABLE) throwTypeError("Cyclic __proto__ value");
  if (status === STATUS_REFUSED) throwTypeError("'setPrototypeOf' on proxy: trap returned falsish");
  throwTypeError("Immutable prototype object 'Object.prototype' cannot have their prototype set");
}

function requirePrototype(value: unknown): JsObject | null {
  if (value === null || $isObject(value)) return value;
  throwTypeError("Object prototype may only be an Object or null: " + describe(value));
}

function requireObjectFor(caller: string, value: unknown): JsObject {
  if (!$isObject(value)) throwTypeError(caller + " called on non-object");
  return value;
}
