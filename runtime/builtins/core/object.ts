// `Object` and its prototype.

const ObjectConstructor: JsFunction = $constructor("Object", 1, ObjectPrototype, function (value: unknown): JsObject {
  if (new.target === undefined && $isObject(value)) return value;
  if (new.target !== undefined && (new.target as unknown) !== ObjectConstructor) {
    return function_instance(
      new.target as unknown as JsObject,
      getPrototypeFromConstructor(new.target, ObjectPrototype),
    );
  }
  return value === undefined || value === null ? $create(ObjectPrototype) : toObject(value);
});
$define(globalObject, { Object: ObjectConstructor });

$define(ObjectConstructor, {
  /**
   * @length 2
   * @reflects
   */
  assign(target: unknown, ...sources: unknown[]): JsObject {
    const object = toObject(target);
    for (let index = 0; index < sources.length; index++) copyProperties(object, sources[index], undefined, true);
    return object;
  },
  /** @reflects */
  getOwnPropertyDescriptor(object: unknown, key: unknown): JsObject | undefined {
    return fromPropertyDescriptor(getOwnProperty(toObject(object), toPropertyKey(key)));
  },
  /** @reflects */
  getOwnPropertyDescriptors(value: unknown): JsObject {
    const object = toObject(value);
    const keys = ownKeys(object);
    const result = $create(ObjectPrototype);
    for (let index = 0; index < keys.length; index++) {
      const descriptor = fromPropertyDescriptor(getOwnProperty(object, keys[index]));
      if (descriptor !== undefined) createDataProperty(result, keys[index], descriptor);
    }
    return result;
  },
  /** @reflects */
  getOwnPropertyNames(object: unknown): unknown[] {
    return ownKeysOfType(object, false);
  },
  /** @reflects */
  getOwnPropertySymbols(object: unknown): unknown[] {
    return ownKeysOfType(object, true);
  },
  /** @reflects */
  hasOwn(object: unknown, key: unknown): boolean {
    return hasOwnProperty(toObject(object), toPropertyKey(key));
  },
  /** @inline */
  is(left: unknown, right: unknown): boolean {
    return sameValue(left, right);
  },
  preventExtensions(value: unknown): unknown {
    if ($isObject(value)) preventExtensionsOrThrow(value);
    return value;
  },
  seal(value: unknown): unknown {
    if ($isObject(value)) setIntegrityLevel(value, CONFIGURABLE);
    return value;
  },
  create(prototype: unknown, properties: unknown): JsObject {
    const parent = requirePrototype(prototype);
    if (parent !== null) inline_object_watch(parent);
    const object = $create(parent);
    return properties === undefined ? object : objectDefineProperties(object, properties);
  },
  /** @reflects */
  defineProperties(object: unknown, properties: unknown): JsObject {
    return objectDefineProperties(requireObjectFor("Object.defineProperties", object), properties);
  },
  /** @reflects */
  defineProperty(value: unknown, key: unknown, attributes: unknown): JsObject {
    const object = requireObjectFor("Object.defineProperty", value);
    definePropertyOrThrow(object, toPropertyKey(key), toPropertyDescriptor(attributes));
    return object;
  },
  freeze(value: unknown): unknown {
    return $isObject(value) ? freeze(value) : value;
  },
  /** @inline */
  getPrototypeOf(object: unknown): JsObject | null {
    return getPrototypeOf(toObject(object));
  },
  setPrototypeOf(value: unknown, prototype: unknown): unknown {
    if (value === undefined || value === null) throwTypeError("Object.setPrototypeOf called on null or undefined");
    const parent = requirePrototype(prototype);
    if ($isObject(value)) setPrototypeOrThrow(value, parent);
    return value;
  },
  isExtensible(value: unknown): boolean {
    return $isObject(value) && isExtensible(value);
  },
  isFrozen(value: unknown): boolean {
    return !$isObject(value) || testIntegrityLevel(value, WRITABLE | CONFIGURABLE);
  },
  isSealed(value: unknown): boolean {
    return !$isObject(value) || testIntegrityLevel(value, CONFIGURABLE);
  },
  keys(object: unknown): string[] {
    return enumerableOwnKeys(toObject(object));
  },
  entries(object: unknown): unknown[] {
    return enumerableOwnProperties(toObject(object), true);
  },
  fromEntries(entries: unknown): JsObject {
    const object = $create(ObjectPrototype);
    forEachOf(entries, (entry: unknown) => {
      if (!$isObject(entry)) throwTypeError("Iterator value " + describe(entry) + " is not an entry object");
      const key = entry[0];
      const value = entry[1];
      createDataProperty(object, toPropertyKey(key), value);
    });
    return object;
  },
  values(object: unknown): unknown[] {
    return enumerableOwnProperties(toObject(object), false);
  },
  groupBy(items: unknown, callback: unknown): JsObject {
    if (items === undefined || items === null) throwTypeError("Object.groupBy called on null or undefined");
    const classify = requireCallable(callback);
    const groups = $create(null);
    forEachOf(items, (item: unknown, index: unknown) => {
      const key = toPropertyKey($call(classify, undefined, item, index));
      const group = groups[key];
      if (group === undefined) groups[key] = [item];
      else $push(group as unknown[], item);
    });
    return groups;
  },
});

$define(ObjectPrototype, {
  /** @reflects */
  __defineGetter__(key: unknown, getter: unknown): void {
    const object = toObject(this);
    if (!$isCallable(getter)) throwTypeError("Object.prototype.__defineGetter__: Expecting function");
    defineAccessor(object, toPropertyKey(key), getter, $hole, ENUMERABLE | CONFIGURABLE);
  },
  /** @reflects */
  __defineSetter__(key: unknown, setter: unknown): void {
    const object = toObject(this);
    if (!$isCallable(setter)) throwTypeError("Object.prototype.__defineSetter__: Expecting function");
    defineAccessor(object, toPropertyKey(key), $hole, setter, ENUMERABLE | CONFIGURABLE);
  },
  /** @reflects */
  hasOwnProperty(key: unknown): boolean {
    const converted = toPropertyKey(key);
    return hasOwnProperty(toObject(this), converted);
  },
  /** @reflects */
  __lookupGetter__(key: unknown): unknown {
    return lookUpAccessor(toObject(this), toPropertyKey(key), false);
  },
  /** @reflects */
  __lookupSetter__(key: unknown): unknown {
    return lookUpAccessor(toObject(this), toPropertyKey(key), true);
  },
  isPrototypeOf(value: unknown): boolean {
    return $isObject(value) && inheritsFrom(value, toObject(this));
  },
  propertyIsEnumerable(key: unknown): boolean {
    const converted = toPropertyKey(key);
    return isOwnEnumerable(toObject(this), converted);
  },
  toString(): string {
    return objectToString(this);
  },
  valueOf(): JsObject {
    return toObject(this);
  },
  get __proto__(): unknown {
    return getPrototypeOf(toObject(this));
  },
  set __proto__(prototype: unknown) {
    const object = requireObjectCoercible(this);
    if ($isObject(object) && (prototype === null || $isObject(prototype))) setPrototypeOrThrow(object, prototype);
  },
  toLocaleString(): unknown {
    return invoke0(this, "toString");
  },
});

function objectToString(value: unknown): string {
  if (value === undefined) return "[object Undefined]";
  if (value === null) return "[object Null]";
  const object = toObject(value);
  const usual = builtinTagText(object);
  const tag = object[symbolToStringTag];
  return typeof tag === "string" ? "[object " + tag + "]" : usual;
}

function builtinTagText(object: JsObject): string {
  if ($hasKind(object, "Ordinary")) return "[object Object]";
  if (isArray(object)) return "[object Array]";
  if ($hasKind(object, "Arguments") || $hasKind(object, "MappedArguments")) return "[object Arguments]";
  if ($hasKind(object, "Error")) return "[object Error]";
  if ($hasKind(object, "Boolean")) return "[object Boolean]";
  if ($hasKind(object, "Number")) return "[object Number]";
  if ($hasKind(object, "String")) return "[object String]";
  if ($hasKind(object, "Date")) return "[object Date]";
  if ($hasKind(object, "RegExp")) return "[object RegExp]";
  return $isCallable(object) ? "[object Function]" : "[object Object]";
}

function ownKeysOfType(value: unknown, symbols: boolean): unknown[] {
  const object = toObject(value);
  if (!isProxy(object)) return object_own_keys_of_type(object, symbols);
  const keys = ownKeys(object);
  const result: unknown[] = [];
  for (let index = 0; index < keys.length; index++) {
    if ((typeof keys[index] === "symbol") === symbols) $push(result, keys[index]);
  }
  return result;
}

function objectDefineProperties(object: JsObject, properties: unknown): JsObject {
  const source = toObject(properties);
  const keys = ownKeys(source);
  const descriptors: (Descriptor | undefined)[] = [];
  for (let index = 0; index < keys.length; index++) {
    $push(descriptors, isOwnEnumerable(source, keys[index]) ? toPropertyDescriptor(source[keys[index]]) : undefined);
  }
  for (let index = 0; index < keys.length; index++) {
    const descriptor = descriptors[index];
    if (descriptor !== undefined) definePropertyOrThrow(object, keys[index], descriptor);
  }
  return object;
}

function lookUpAccessor(object: JsObject, key: Key, setter: boolean): unknown {
  let proxies: i32 = 0;
  for (let holder: JsObject | null = object; holder !== null; holder = getPrototypeOf(holder)) {
    proxies = countProxies(holder, proxies);
    const descriptor = getOwnProperty(holder, key);
    if (descriptor === undefined) continue;
    if (!grants(descriptor, ACCESSOR)) break;
    return setter ? descriptor.$setter : descriptor.$getter;
  }
  return undefined;
}
