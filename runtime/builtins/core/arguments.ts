// `arguments` objects. The kernel keeps the mapping to parameters.

/** Static objects cannot be frozen, so %ThrowTypeError% is before a program first meets it. */
let isThrowerFrozen: boolean = false;

function createArguments(values: unknown[], callee: JsFunction | undefined): JsObject {
  if (callee !== undefined) return arguments_new(values, callee, false, arrayValues);
  if (!isThrowerFrozen) {
    isThrowerFrozen = true;
    object_prevent_extensions(restrictedPropertyThrower);
    object_take_attributes(restrictedPropertyThrower, WRITABLE | CONFIGURABLE);
  }
  return arguments_new(values, restrictedPropertyThrower, true, arrayValues);
}

function createMappedArguments(values: unknown[], callee: JsFunction, environment: Cell, slots: i32[]): JsObject {
  return arguments_map(arguments_new(values, callee, false, arrayValues), environment, slots);
}

/** @inline */
function listedArgument(values: unknown[], key: unknown): unknown {
  if (typeof key !== "number" || !$likely((key | 0) === key && key >= 0 && $isIntact("ArrayHoles"))) return $hole;
  const value = $dense(values, key | 0);
  return $isHole(value) ? undefined : value;
}

/** @inline */
function isOriginalApply(method: unknown): boolean {
  if ($likely(method === functionApply)) return true;
  return false;
}

/** @inline */
function spreadsListAsArguments(): boolean {
  if ($isIntact("ArrayIteration")) return true;
  return false;
}
