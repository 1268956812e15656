// `Reflect`: the internal methods as functions.

const ReflectObject = $object(ObjectPrototype);
$define(globalObject, { Reflect: ReflectObject });

$define(ReflectObject, {
  /** @reflects */
  defineProperty(target: unknown, key: unknown, attributes: unknown): boolean {
    const object = requireObjectFor("Reflect.defineProperty", target);
    return defineOwnProperty(object, toPropertyKey(key), toPropertyDescriptor(attributes));
  },
  /** @reflects */
  deleteProperty(target: unknown, key: unknown): boolean {
    return deleteProperty(requireObjectFor("Reflect.deleteProperty", target), toPropertyKey(key));
  },
  apply(target: unknown, receiver: unknown, args: unknown): unknown {
    return $apply(requireCallable(target), receiver, createListFromArrayLike(args));
  },
  construct(target: unknown, args: unknown, newTarget?: unknown): JsObject {
    const maker = $argumentCount() > 2 ? newTarget : target;
    if (!$isConstructor(target)) throwTypeError(describe(target) + " is not a constructor");
    if (!$isConstructor(maker)) throwTypeError(describe(maker) + " is not a constructor");
    return $constructWith(target, maker, createListFromArrayLike(args));
  },
  /** @reflects */
  get(target: unknown, key: unknown, receiver?: unknown): unknown {
    const object = requireObjectFor("Reflect.get", target);
    return getWithReceiver(object, toPropertyKey(key), $argumentCount() > 2 ? receiver : object);
  },
  /** @reflects */
  getOwnPropertyDescriptor(target: unknown, key: unknown): JsObject | undefined {
    const object = requireObjectFor("Reflect.getOwnPropertyDescriptor", target);
    return fromPropertyDescriptor(getOwnProperty(object, toPropertyKey(key)));
  },
  getPrototypeOf(target: unknown): JsObject | null {
    return getPrototypeOf(requireObjectFor("Reflect.getPrototypeOf", target));
  },
  /** @reflects */
  has(target: unknown, key: unknown): boolean {
    return hasProperty(requireObjectFor("Reflect.has", target), toPropertyKey(key));
  },
  isExtensible(target: unknown): boolean {
    return isExtensible(requireObjectFor("Reflect.isExtensible", target));
  },
  /** @reflects */
  ownKeys(target: unknown): unknown[] {
    return ownKeys(requireObjectFor("Reflect.ownKeys", target));
  },
  preventExtensions(target: unknown): boolean {
    return preventExtensions(requireObjectFor("Reflect.preventExtensions", target));
  },
  /** @reflects */
  set(target: unknown, key: unknown, value: unknown, receiver?: unknown): boolean {
    const object = requireObjectFor("Reflect.set", target);
    if ($hasKind(object, "Namespace")) return false;
    return setWithReceiver(object, toPropertyKey(key), value, $argumentCount() > 3 ? receiver : object);
  },
  setPrototypeOf(target: unknown, prototype: unknown): boolean {
    return setPrototypeOf(requireObjectFor("Reflect.setPrototypeOf", target), requirePrototype(prototype));
  },
  [symbolToStringTag]: $readonly("Reflect"),
});
