// Module namespaces. Each export is stored as an accessor with no setter, so reads need nothing special
// and are cached; only [[GetOwnProperty]] and [[DefineOwnProperty]] must show it as data.

/** @kind Namespace */
declare class JsNamespace extends Slots {
  constructor(prototype: null);
}

/** Writable and enumerable. */
const EXPORT_ATTRIBUTES = 3;

function createNamespace(keys: string[], getters: JsFunction[]): JsObject {
  const namespace = new JsNamespace(null);
  for (let index = 0; index < keys.length; index++) {
    object_define(namespace, keys[index], getters[index], undefined, ACCESSOR | ENUMERABLE);
  }
  object_append(namespace, symbolToStringTag, "Module", 0);
  object_prevent_extensions(namespace);
  return namespace;
}

/** Succeeds only if it would change nothing. */
function defineExport(namespace: JsObject, key: Key, value: unknown, flags: i32): i32 {
  if (object_attributes(namespace, key) < 0) return STATUS_NOT_EXTENSIBLE;
  const current = $call(object_own_part(namespace, key, false), namespace);
  const changed = (flags ^ EXPORT_ATTRIBUTES) & (ACCESSOR | (PLAIN & ~(flags >> ABSENT_SHIFT)));
  return changed === 0 && ($isHole(value) || sameValue(value, current)) ? STATUS_DONE : STATUS_NOT_CONFIGURABLE;
}
