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
