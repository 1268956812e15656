// Reading, assigning and defining properties as the language does. The kernel does all that it can in
// one call; what is here finishes the job when it meets user code, or must throw.

function getNamed(receiver: unknown, key: i32, cache: i32): unknown {
  const value = inline_object_get_named(receiver, key, cache);
  return $isHole(value) ? finishGetNamed(receiver, key) : value;
}

function finishGetNamed(receiver: unknown, key: i32): unknown {
  return finishGet(object_key_at(key), receiver);
}

function getKeyed(receiver: unknown, key: unknown): unknown {
  const value = inline_object_get_keyed(receiver, key);
  return $isHole(value) ? finishGetKeyed(receiver, key) : value;
}

function finishGetKeyed(receiver: unknown, key: unknown): unknown {
  const status = inline_object_obstacle();
  if (status === STATUS_CONVERT_KEY) return getKeyed(receiver, toPropertyKey(key));
  return finishGet(status === STATUS_NULLISH ? describeKey(key) : (key as Key), receiver);
}

function getWithReceiver(object: JsObject, key: Key, receiver: unknown): unknown {
  const value = object_get(object, key);
  return $isHole(value) ? finishGet(key, receiver) : value;
}

/** Goes on from a load that gave the hole. If the load failed, the key is no Number. */
function finishGet(key: Key, receiver: unknown): unknown {
  const status = inline_object_obstacle();
  if (status === STATUS_CALL) return $call(inline_object_pending(), receiver);
  if (status === STATUS_PROXY) return callProxy(TRAP_GET, inline_object_pending(), key, receiver);
  const name = describeName(key as string | symbol);
  if (status === STATUS_MISSING_PRIVATE) {
    throwTypeError("Cannot read private member " + name + " from an object whose class did not declare it");
  }
  throwTypeError(
    "Cannot read properties of " + (receiver === null ? "null" : "undefined") + " (reading '" + name + "')",
  );
}

function setNamed(receiver: unknown, key: i32, cache: i32, value: unknown): void {
  const status = inline_object_set_named(receiver, key, cache, value);
  if (status !== STATUS_DONE) finishAssignment(status, receiver, object_key_at(key), value, true);
}

function setNamedSloppy(receiver: unknown, key: i32, cache: i32, value: unknown): void {
  const status = inline_object_set_named(receiver, key, cache, value);
  if (status !== STATUS_DONE) finishAssignment(status, receiver, object_key_at(key), value, false);
}

function setKeyed(receiver: unknown, key: unknown, value: unknown): void {
  const status = inline_object_set_keyed(receiver, key, value);
  if (status !== STATUS_DONE) finishAssignment(status, receiver, key, value, true);
}

function setKeyedSloppy(receiver: unknown, key: unknown, value: unknown): void {
  const status = inline_object_set_keyed(receiver, key, value);
  if (status !== STATUS_DONE) finishAssignment(status, receiver, key, value, false);
}

function finishAssignment(status: i32, receiver: unknown, key: unknown, value: unknown, strict: boolean): void {
  if (status === STATUS_CONVERT_KEY) {
    const converted = toPropertyKey(key);
    return finishAssignment(inline_object_set_keyed(receiver, converted, value), receiver, converted, value, strict);
  }
  const outcome = status === STATUS_NULLISH ? status : finishSet(status, key as Key, value, receiver);
  if (outcome === STATUS_DONE) return;
  if (strict || outcome === STATUS_NULLISH || (typeof key === "symbol" && symbol_is_private(key))) {
    throwTypeError(whyNotAssigned(outcome, receiver, describeKey(key)));
  }
}

function setWithReceiver(object: JsObject, key: Key, value: unknown, receiver: unknown): boolean {
  return finishSet(object_set(object, key, value, receiver), key, value, receiver) === STATUS_DONE;
}

/** Goes on from a store, and gives how it ends. */
function finishSet(status: i32, key: Key, value: unknown, receiver: unknown): i32 {
  if (status === STATUS_TOO_MANY_ELEMENTS) throwInvalidArrayLength();
  if (status === STATUS_OTHER_RECEIVER) return setOnReceiver(receiver as JsObject, key, value);
  if (status !== STATUS_CALL && status !== STATUS_PROXY && status !== STATUS_CONVERT_VALUE) return status;
  const pending = inline_object_pending();
  if (status === STATUS_CONVERT_VALUE) return object_set(pending, key, convertForArray(pending, value), pending);
  if (status === STATUS_PROXY) return callProxy(TRAP_SET, pending, key, value, receiver) ? STATUS_DONE : STATUS_REFUSED;
  $call(pending, receiver, value);
  return STATUS_DONE;
}

/** The last steps of OrdinarySet. */
function setOnReceiver(receiver: JsObject, key: Key, value: unknown): i32 {
  const attributes = ownAttributes(receiver, key);
  if (attributes < 0) return defineFields(receiver, key, value, $hole, PLAIN);
  return (attributes & WRITABLE) === 0 ? STATUS_READ_ONLY : defineFields(receiver, key, value, $hole, ALL_ABSENT);
}

/** Makes a value fit to be an array's length or a typed array's element. */
function convertForArray(array: JsObject, value: unknown): number | bigint {
  if ($isArray(array)) {
    // The specification converts twice.
    const length = toNumber(value) >>> 0;
    if (length !== toNumber(value)) throwInvalidArrayLength();
    return length;
  }
  return inline_has_bigint() && $hasKind(array, "BigInt64Array", "BigUint64Array") ? toBigInt(value) : toNumber(value);
}

function whyNotAssigned(status: i32, receiver: unknown, name: string): string {
  const holder =
    $isObject(receiver) && !$hasKind(receiver, "Error") ? "#<" + className(receiver) + ">" : describe(receiver);
  switch (status) {
    case STATUS_NULLISH:
      return "Cannot set properties of " + holder + " (setting '" + name + "')";
    case STATUS_MISSING_PRIVATE:
      return "Cannot write private member " + name + " to an object whose class did not declare it";
    case STATUS_READ_ONLY:
      return "Cannot assign to read only property '" + name + "' of " + typeOf(receiver) + " '" + holder + "'";
    case STATUS_NO_SETTER:
      return "Cannot set property " + name + " of " + holder + " which has only a getter";
    case STATUS_PRIMITIVE:
      return "Cannot create property '" + name + "' on " + typeOf(receiver) + " '" + holder + "'";
    case STATUS_NOT_EXTENSIBLE:
      return "Cannot add property " + name + ", object is not extensible";
    case STATUS_REFUSED:
      return "'set' on proxy: trap returned falsish for property '" + name + "'";
    default:
      return "Cannot set property " + name + " of " + holder;
  }
}

function defineNamed(object: JsObject, key: i32, cache: i32, value: unknown): void {
  if (inline_object_define_named(object, key, cache, value) !== STATUS_DONE) {
    createDataProperty(object, object_key_at(key), value);
  }
}

function createDataProperty(object: JsObject, key: Key, value: unknown): void {
  defineData(object, key, value, PLAIN);
}

function tryCreateDataProperty(object: JsObject, key: Key, value: unknown): boolean {
  return defineFields(object, key, value, $hole, PLAIN) === STATUS_DONE;
}

function defineData(object: JsObject, key: Key, value: unknown, attributes: i32): void {
  requireDefined(defineFields(object, key, value, $hole, attributes), key);
}

function defineAccessor(object: JsObject, key: Key, get: unknown, set: unknown, attributes: i32): void {
  requireDefined(defineFields(object, key, get, set, attributes | ACCESSOR), key);
}

function requireDefined(status: i32, key: Key): void {
  if (status === STATUS_DONE) return;
  const name = describeKey(key);
  if (status === STATUS_DUPLICATE_PRIVATE) throwTypeError("Cannot initialize " + name + " twice on the same object");
  if (status === STATUS_NOT_EXTENSIBLE) throwTypeError("Cannot define property " + name + ", object is not extensible");
  if (status !== STATUS_REFUSED) throwTypeError("Cannot redefine property: " + name);
  throwTypeError("'defineProperty' on proxy: trap returned falsish for property '" + name + "'");
}

function hasIn(key: unknown, object: unknown): boolean {
  if (!$isObject(object)) {
    throwTypeError("Cannot use 'in' operator to search for '" + describeKey(key) + "' in " + describe(object));
  }
  return hasProperty(object, toPropertyKey(key));
}

function deleteKeyed(receiver: unknown, key: unknown, strict: boolean): boolean {
  const object = toObject(receiver);
  const converted = toPropertyKey(key);
  if (deleteProperty(object, converted)) return true;
  if (!strict) return false;
  const name = describeKey(converted);
  if (isProxy(object)) throwTypeError("'deleteProperty' on proxy: trap returned falsish for property '" + name + "'");
  throwTypeError("Cannot delete property '" + name + "' of " + describe(object));
}
