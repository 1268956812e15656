// Property descriptors, and their conversion to and from objects.

/** In a descriptor's flags, an attribute shifted by this much says that the field is absent. */
const ABSENT_SHIFT = 4;
const ALL_ABSENT = 0x70;

/** An absent value, getter or setter is the hole. `ACCESSOR` is set if either of the last two is present. */
declare class Descriptor extends Slots {
  $descriptorValue: unknown;
  $getter: unknown;
  $setter: unknown;
  $descriptorFlags: i32;
  constructor(prototype: null, value: unknown, getter: unknown, setter: unknown, flags: i32);
}

function mentions(descriptor: Descriptor, attribute: i32): boolean {
  return (descriptor.$descriptorFlags & (attribute << ABSENT_SHIFT)) === 0;
}

/** Whether the attribute is present and true. */
function grants(descriptor: Descriptor, attribute: i32): boolean {
  return (descriptor.$descriptorFlags & attribute) !== 0;
}

function denies(descriptor: Descriptor, attribute: i32): boolean {
  return mentions(descriptor, attribute) && !grants(descriptor, attribute);
}

function toPropertyDescriptor(object: unknown): Descriptor {
  if (!$isObject(object)) throwTypeError("Property description must be an object: " + describe(object));
  let flags: i32 = attributeFlag(descriptorField(object, "enumerable"), ENUMERABLE);
  flags |= attributeFlag(descriptorField(object, "configurable"), CONFIGURABLE);
  const value = descriptorField(object, "value");
  const writable = descriptorField(object, "writable");
  const getter = requireAccessorHalf(descriptorField(object, "get"), "Getter");
  const setter = requireAccessorHalf(descriptorField(object, "set"), "Setter");
  if (!$isHole(getter) || !$isHole(setter)) {
    if (!$isHole(value) || !$isHole(writable)) {
      throwTypeError("Invalid property descriptor. Cannot both specify accessors and a value or writable attribute");
    }
    flags |= ACCESSOR;
  }
  return new Descriptor(null, value, getter, setter, flags | attributeFlag(writable, WRITABLE));
}

function descriptorField(object: JsObject, name: string): unknown {
  return hasProperty(object, name) ? object[name] : $hole;
}

function attributeFlag(field: unknown, attribute: i32): i32 {
  return $isHole(field) ? attribute << ABSENT_SHIFT : field ? attribute : 0;
}

function requireAccessorHalf(field: unknown, role: string): unknown {
  if ($isHole(field) || field === undefined || $isCallable(field)) return field;
  throwTypeError(role + " must be a function: " + describe(field));
}

function fromPropertyDescriptor(descriptor: Descriptor | undefined): JsObject | undefined {
  if (descriptor === undefined) return undefined;
  const object = $create(ObjectPrototype);
  if (!$isHole(descriptor.$descriptorValue)) object_append(object, "value", descriptor.$descriptorValue, PLAIN);
  if (!grants(descriptor, ACCESSOR)) appendAttribute(object, "writable", descriptor, WRITABLE);
  if (!$isHole(descriptor.$getter)) object_append(object, "get", descriptor.$getter, PLAIN);
  if (!$isHole(descriptor.$setter)) object_append(object, "set", descriptor.$setter, PLAIN);
  appendAttribute(object, "enumerable", descriptor, ENUMERABLE);
  appendAttribute(object, "configurable", descriptor, CONFIGURABLE);
  return object;
}

function appendAttribute(object: JsObject, name: string, descriptor: Descriptor, attribute: i32): void {
  if (mentions(descriptor, attribute)) object_append(object, name, grants(descriptor, attribute), PLAIN);
}

function completePropertyDescriptor(descriptor: Descriptor): void {
  if (grants(descriptor, ACCESSOR)) {
    if ($isHole(descriptor.$getter)) descriptor.$getter = undefined;
    if ($isHole(descriptor.$setter)) descriptor.$setter = undefined;
  } else if ($isHole(descriptor.$descriptorValue)) {
    descriptor.$descriptorValue = undefined;
  }
  descriptor.$descriptorFlags &= ~ALL_ABSENT;
}

/** Tries the definition on a scratch object, so that the rules are written once. */
function isCompatiblePropertyDescriptor(
  extensible: boolean,
  wanted: Descriptor,
  current: Descriptor | undefined,
): boolean {
  if (current === undefined) return extensible;
  const scratch = $create(null);
  defineDescriptor(scratch, "value", current);
  return defineOwnProperty(scratch, "value", wanted);
}
