// The internal methods of objects. The kernel has them for every object but a proxy or a namespace.

// Attributes, as `aotc_layout::object::attributes` numbers them.
const WRITABLE = 1;
const ENUMERABLE = 2;
const CONFIGURABLE = 4;
const ACCESSOR = 8;
const PLAIN = 7;
/** Writable and configurable, as the methods of built-ins are. */
const HIDDEN = 5;

const TRAP_GET_PROTOTYPE = 0;
const TRAP_SET_PROTOTYPE = 1;
const TRAP_IS_EXTENSIBLE = 2;
const TRAP_PREVENT_EXTENSIONS = 3;
const TRAP_GET_OWN = 4;
const TRAP_DEFINE = 5;
const TRAP_HAS = 6;
const TRAP_GET = 7;
const TRAP_SET = 8;
const TRAP_DELETE = 9;
const TRAP_OWN_KEYS = 10;

/** Set when the first proxy is made, so that a program that makes none links none of their code. */
let proxyBehaviour: JsFunction | undefined = undefined;
/** The same for `process.env`, which acts as a proxy when it is changed. */
let variablesBehaviour: JsFunction | undefined = undefined;

function callProxy(trap: i32, proxy: JsObject, first?: unknown, second?: unknown, third?: unknown): unknown {
  const behaviour = isVariables(proxy) ? variablesBehaviour : proxyBehaviour;
  return behaviour === undefined ? undefined : $call(behaviour, proxy, trap, first, second, third);
}

/** @inline */
function isProxy(value: unknown): boolean {
  return $hasKind(value, "Proxy", "FunctionProxy") || $hasKind(value, "ConstructorProxy");
}

/** @inline */
function isVariables(object: JsObject): boolean {
  return $hasKind(object, "Variables");
}

/** Whether the kernel alone knows the object's own properties. */
function hasOrdinaryProperties(object: JsObject): boolean {
  return !isProxy(object) && !$hasKind(object, "Namespace");
}

/** @inline */
function getPrototypeOf(object: JsObject): JsObject | null {
  return isProxy(object) ? (callProxy(TRAP_GET_PROTOTYPE, object) as JsObject | null) : $prototypeOf(object);
}

function setPrototypeOf(object: JsObject, prototype: JsObject | null): boolean {
  return changePrototype(object, prototype) === STATUS_DONE;
}

function changePrototype(object: JsObject, prototype: JsObject | null): i32 {
  if (!isProxy(object)) return object_set_prototype(object, prototype);
  return callProxy(TRAP_SET_PROTOTYPE, object, prototype) ? STATUS_DONE : STATUS_REFUSED;
}

function isExtensible(object: JsObject): boolean {
  return isProxy(object) ? (callProxy(TRAP_IS_EXTENSIBLE, object) as boolean) : object_is_extensible(object);
}

function preventExtensions(object: JsObject): boolean {
  if (isProxy(object)) return callProxy(TRAP_PREVENT_EXTENSIONS, object) as boolean;
  if (isVariables(object)) return false;
  // A typed array over a buffer that can grow may yet gain elements.
  if (isTypedArray(object) && object.$viewBuffer.$maxByteLength !== NOT_RESIZABLE) return false;
  object_prevent_extensions(object);
  return true;
}

function getOwnProperty(object: JsObject, key: Key): Descriptor | undefined {
  if (isProxy(object)) return callProxy(TRAP_GET_OWN, object, key) as Descriptor | undefined;
  const attributes = object_attributes(object, key);
  if (attributes < 0) return undefined;
  const part = object_own_part(object, key, false);
  if ((attributes & ACCESSOR) === 0) return new Descriptor(null, part, $hole, $hole, attributes);
  if ($hasKind(object, "Namespace")) return new Descriptor(null, $call(part, object), $hole, $hole, EXPORT_ATTRIBUTES);
  return new Descriptor(null, $hole, part, object_own_part(object, key, true), attributes);
}

/** The attributes that [[GetOwnProperty]] gives, or -1. */
function ownAttributes(object: JsObject, key: Key): i32 {
  if (hasOrdinaryProperties(object)) return object_attributes(object, key);
  const descriptor = getOwnProperty(object, key);
  return descriptor === undefined ? -1 : descriptor.$descriptorFlags;
}

/** @inline */
function hasOwnProperty(object: JsObject, key: Key): boolean {
  return ownAttributes(object, key) >= 0;
}

function isOwnEnumerable(object: JsObject, key: Key): boolean {
  const attributes = ownAttributes(object, key);
  return attributes >= 0 && (attributes & ENUMERABLE) !== 0;
}

function defineOwnProperty(object: JsObject, key: Key, descriptor: Descriptor): boolean {
  return defineDescriptor(object, key, descriptor) === STATUS_DONE;
}

function definePropertyOrThrow(object: JsObject, key: Key, descriptor: Descriptor): void {
  requireDefined(defineDescriptor(object, key, descriptor), key);
}

function defineDescriptor(object: JsObject, key: Key, descriptor: Descriptor): i32 {
  const flags = descriptor.$descriptorFlags;
  const first = (flags & ACCESSOR) === 0 ? descriptor.$descriptorValue : descriptor.$getter;
  return defineFields(object, key, first, descriptor.$setter, flags);
}

/** [[DefineOwnProperty]] with the fields of a descriptor, of which `first` is the value or the getter. */
function defineFields(object: JsObject, key: Key, first: unknown, setter: unknown, flags: i32): i32 {
  if ($hasKind(object, "Namespace") && typeof key !== "symbol") return defineExport(object, key, first, flags);
  const status = object_define(object, key, first, setter, flags);
  if (status === STATUS_CONVERT_VALUE) {
    const retried = object_define(object, key, convertForArray(object, first), setter, flags);
    // A typed array's element was valid before the conversion, which is all that counts.
    return isTypedArray(object) ? STATUS_DONE : retried;
  }
  if (status === STATUS_TOO_MANY_ELEMENTS) throwInvalidArrayLength();
  if (status !== STATUS_PROXY) return status;
  const isAccessor = (flags & ACCESSOR) !== 0;
  const descriptor = new Descriptor(null, isAccessor ? $hole : first, isAccessor ? first : $hole, setter, flags);
  return callProxy(TRAP_DEFINE, object, key, descriptor) ? STATUS_DONE : STATUS_REFUSED;
}

function hasProperty(object: JsObject, key: Key): boolean {
  const answer = object_has(object, key);
  return $isHole(answer) ? (callProxy(TRAP_HAS, inline_object_pending(), key) as boolean) : answer;
}

function deleteProperty(object: JsObject, key: Key): boolean {
  if (isProxy(object) || isVariables(object)) return callProxy(TRAP_DELETE, object, key) as boolean;
  return object_delete(object, key);
}

/** A new list. */
function ownKeys(object: JsObject): (string | symbol)[] {
  return isProxy(object) ? (callProxy(TRAP_OWN_KEYS, object) as (string | symbol)[]) : object_own_keys(object);
}
