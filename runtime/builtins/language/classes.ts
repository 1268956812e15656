// Classes, methods and `super`.

/** What a derived class's constructor inherits from. */
function classParent(heritage: unknown): JsObject {
  if (heritage === null) return FunctionPrototype;
  if (!$isConstructor(heritage)) {
    throwTypeError(`Class extends value ${describe(heritage)} is not a constructor or null`);
  }
  inline_object_watch(heritage as JsObject);
  return heritage as JsObject;
}

/** Gives the constructor its `prototype`, and returns that. The heritage is the hole if there is none. */
function makeClass(constructor: JsFunction, heritage: unknown): JsObject {
  const prototype = $create($isHole(heritage) ? ObjectPrototype : inheritedPrototype(heritage));
  defineData(constructor, "prototype", prototype, 0);
  defineData(prototype, "constructor", constructor, HIDDEN);
  return prototype;
}

function inheritedPrototype(heritage: unknown): JsObject | null {
  if (heritage === null) return null;
  const prototype = (heritage as JsObject).prototype;
  if ($isObject(prototype)) inline_object_watch(prototype);
  if (prototype === null || $isObject(prototype)) return prototype;
  throwTypeError(`Class extends value does not have valid prototype property ${describe(prototype)}`);
}

function defineMethod(target: JsObject, key: Key, method: JsFunction): void {
  defineData(target, key, method, HIDDEN);
}

function defineGetter(target: JsObject, key: Key, getter: JsFunction, enumerable?: boolean): void {
  defineAccessor(target, key, getter, $hole, ACCESSOR | CONFIGURABLE | (enumerable ? ENUMERABLE : 0));
}

function defineSetter(target: JsObject, key: Key, setter: JsFunction, enumerable?: boolean): void {
  defineAccessor(target, key, $hole, setter, ACCESSOR | CONFIGURABLE | (enumerable ? ENUMERABLE : 0));
}

function throwClassCall(name: string): never {
  throwTypeError(`Class constructor${name === "" ? "s" : ` ${name}`} cannot be invoked without 'new'`);
}

function createPrivateName(description: string): symbol {
  return symbol_new(description, true);
}

function superGet(base: JsObject | null, key: unknown, receiver: unknown): unknown {
  if (base === null) throwTypeError(`Cannot read properties of null (reading ${describe(key)})`);
  return getWithReceiver(base, toPropertyKey(key), receiver);
}

function superSet(base: JsObject | null, key: unknown, receiver: unknown, value: unknown, strict: boolean): void {
  if (base === null) throwTypeError(`Cannot set properties of null (setting ${describe(key)})`);
  const name = toPropertyKey(key);
  if (!setWithReceiver(base, name, value, receiver) && strict) {
    throwTypeError(`Cannot assign to read only property ${describe(name)} of object`);
  }
}
