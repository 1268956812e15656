// What the classes of the web platform have in common. Their prototypes are object literals, since their
// members are enumerable.

function interfacePrototype(newTarget: unknown, fallback: JsObject, name: string): JsObject {
  if (newTarget === undefined) throwClassCall(name);
  return getPrototypeFromConstructor(newTarget, fallback);
}

/** For `symbolInspectCustom`: shows `fields` under the object's class name, with the inspector that was passed. */
function inspectInterface(
  object: JsObject,
  fields: JsObject,
  depth: unknown,
  options: unknown,
  show: unknown,
): unknown {
  if (typeof depth === "number" && depth < 0) return object;
  return `${className(object)} ${toString($call(show, undefined, fields, options))}`;
}
