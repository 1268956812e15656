// `Proxy`: each internal method calls a trap, and holds its answer to what the target has promised.

const ProxyConstructor = $constructor("Proxy", 2, null, function (target: unknown, handler: unknown): JsObject {
  if (new.target === undefined) throwTypeError("Constructor Proxy requires 'new'");
  return proxyCreate(target, handler);
});
$define(globalObject, { Proxy: ProxyConstructor });

$define(ProxyConstructor, {
  revocable(target: unknown, handler: unknown): JsObject {
    const proxy = proxyCreate(target, handler);
    const result = $create(ObjectPrototype);
    object_append(result, "proxy", proxy, PLAIN);
    object_append(result, "revoke", () => proxy_revoke(proxy), PLAIN);
    return result;
  },
});

function proxyCreate(target: unknown, handler: unknown): JsObject {
  if (!$isObject(target) || !$isObject(handler))
    throwTypeError("Cannot create proxy with a non-object as target or handler");
  proxyBehaviour = proxyInternalMethod;
  if (!$isCallable(target)) return proxy_new(target, handler, undefined);
  const code = $constructorClosure(function (this: unknown, ...args: unknown[]): unknown {
    return new.target === undefined ? proxyCall(proxy, this, args) : proxyConstruct(proxy, new.target, args);
  });
  const proxy: JsObject = proxy_new(target, handler, code);
  return proxy;
}

function throwRevoked(operation: string): never {
  throwTypeError("Cannot perform '" + operation + "' on a proxy that has been revoked");
}

/** The target of a proxy that has not been revoked. */
function proxyTargetFor(operation: string, proxy: JsObject): JsObject {
  const target = inline_proxy_target(proxy);
  if (target === null) throwRevoked(operation);
  return target;
}

function throwBrokenInvariant(trap: string, problem: string, key?: string | symbol): never {
  throwTypeError("'" + trap + "' on proxy: " + problem + (key === undefined ? "" : " '" + describeName(key) + "'"));
}

function proxyCall(proxy: JsObject, receiver: unknown, args: unknown[]): unknown {
  const target = proxyTargetFor("apply", proxy);
  const handler = inline_proxy_handler(proxy);
  const trap = getMethod(handler, "apply");
  return trap === undefined ? $apply(target, receiver, args) : $call(trap, handler, target, receiver, args);
}

function proxyConstruct(proxy: JsObject, newTarget: unknown, args: unknown[]): JsObject {
  const target = proxyTargetFor("construct", proxy);
  const handler = inline_proxy_handler(proxy);
  const trap = getMethod(handler, "construct");
  if (trap === undefined) return $constructWith(target, newTarget, args);
  const result = $call(trap, handler, target, args, newTarget);
  if (!$isObject(result)) throwTypeError("proxy [[Construct]] must return an object");
  return result;
}

function trapName(trap: i32): string {
  switch (trap) {
    case TRAP_GET:
      return "get";
    case TRAP_SET:
      return "set";
    case TRAP_HAS:
      return "has";
    case TRAP_GET_PROTOTYPE:
      return "getPrototypeOf";
    case TRAP_SET_PROTOTYPE:
      return "setPrototypeOf";
    case TRAP_IS_EXTENSIBLE:
      return "isExtensible";
    case TRAP_PREVENT_EXTENSIONS:
      return "preventExtensions";
    case TRAP_GET_OWN:
      return "getOwnPropertyDescriptor";
    case TRAP_DEFINE:
      return "defineProperty";
    case TRAP_DELETE:
      return "deleteProperty";
    default:
      return "ownKeys";
  }
}

/** What `callProxy` calls, with the proxy as `this`. */
const proxyInternalMethod: JsFunction = $function(
  "",
  function (this: unknown, which: unknown, first: unknown, second: unknown, third: unknown): unknown {
    const name = trapName(which as i32);
    const target = proxyTargetFor(name, this as JsObject);
    const handler = inline_proxy_handler(this as JsObject);
    const trap = getMethod(handler, name);
    if (trap === undefined) return forwardToTarget(which as i32, target, first, second, third);
    switch (which as i32) {
      case TRAP_GET_PROTOTYPE:
        return checkGetPrototype(target, $call(trap, handler, target));
      case TRAP_SET_PROTOTYPE:
        return !!$call(trap, handler, target, first) && checkPrototypeStays(name, target, first);
      case TRAP_IS_EXTENSIBLE:
        return checkExtensibility(name, target, !!$call(trap, handler, target));
      case TRAP_PREVENT_EXTENSIONS:
        return !!$call(trap, handler, target) && !checkExtensibility(name, target, false);
      case TRAP_OWN_KEYS:
        return checkOwnKeys(target, $call(trap, handler, target));
    }
    const key = keyToValue(first as Key);
    switch (which as i32) {
      case TRAP_GET:
        return checkGet(target, key, $call(trap, handler, target, key, second));
      case TRAP_SET:
        return !!$call(trap, handler, target, key, second, third) && checkSet(target, key, second);
      case TRAP_HAS:
        return !!$call(trap, handler, target, key) || !checkMayBeAbsent(name, target, key);
      case TRAP_DELETE:
        return !!$call(trap, handler, target, key) && checkMayBeAbsent(name, target, key);
      case TRAP_GET_OWN:
        return checkGetOwn(target, key, $call(trap, handler, target, key));
      default: {
        const descriptor = second as Descriptor;
        return (
          !!$call(trap, handler, target, key, fromPropertyDescriptor(descriptor)) &&
          checkDefine(target, key, descriptor)
        );
      }
    }
  },
);

function forwardToTarget(trap: i32, target: JsObject, first: unknown, second: unknown, third: unknown): unknown {
  switch (trap) {
    case TRAP_GET:
      return getWithReceiver(target, first as Key, second);
    case TRAP_SET:
      return setWithReceiver(target, first as Key, second, third);
    case TRAP_HAS:
      return hasProperty(target, first as Key);
    case TRAP_GET_PROTOTYPE:
      return getPrototypeOf(target);
    case TRAP_SET_PROTOTYPE:
      return setPrototypeOf(target, first as JsObject | null);
    case TRAP_IS_EXTENSIBLE:
      return isExtensible(target);
    case TRAP_PREVENT_EXTENSIONS:
      return preventExtensions(target);
    case TRAP_GET_OWN:
      return getOwnProperty(target, first as Key);
    case TRAP_DEFINE:
      return defineOwnProperty(target, first as Key, second as Descriptor);
    case TRAP_DELETE:
      return deleteProperty(target, first as Key);
    default:
      return ownKeys(target);
  }
}

// Each check throws, or gives the trap's answer. One that is given no answer gives true.

function checkGetPrototype(target: JsObject, answer: unknown): unknown {
  if (answer !== null && !$isObject(answer))
    throwBrokenInvariant("getPrototypeOf", "trap returned neither object nor null");
  checkPrototypeStays("getPrototypeOf", target, answer);
  return answer;
}

function checkPrototypeStays(trap: string, target: JsObject, prototype: unknown): boolean {
  if (isExtensible(target) || getPrototypeOf(target) === prototype) return true;
  throwBrokenInvariant(trap, "the proxy target is non-extensible and has another prototype");
}

function checkExtensibility(trap: string, target: JsObject, answer: boolean): boolean {
  if (isExtensible(target) === answer) return answer;
  throwBrokenInvariant(trap, "trap result does not reflect extensibility of proxy target");
}

function checkMayBeAbsent(trap: string, target: JsObject, key: string | symbol): boolean {
  const attributes = ownAttributes(target, key);
  if (attributes < 0 || ((attributes & CONFIGURABLE) !== 0 && isExtensible(target))) return true;
  throwBrokenInvariant(trap, "the proxy target cannot lose its property", key);
}

/** Whether a property that is not configurable cannot be read as this value or, with `setter`, be set to it. */
function contradictsTarget(target: JsObject, key: string | symbol, value: unknown, setter: boolean): boolean {
  const own = getOwnProperty(target, key);
  if (own === undefined || grants(own, CONFIGURABLE | WRITABLE)) return false;
  if (!grants(own, ACCESSOR)) return !sameValue(own.$descriptorValue, value);
  return setter ? own.$setter === undefined : own.$getter === undefined && value !== undefined;
}

function checkGet(target: JsObject, key: string | symbol, answer: unknown): unknown {
  if (!contradictsTarget(target, key, answer, false)) return answer;
  throwBrokenInvariant("get", "trap did not return the actual value of the non-configurable property", key);
}

function checkSet(target: JsObject, key: string | symbol, value: unknown): boolean {
  if (!contradictsTarget(target, key, value, true)) return true;
  throwBrokenInvariant("set", "trap returned truish for a change to the non-configurable property", key);
}

function checkGetOwn(target: JsObject, key: string | symbol, answer: unknown): Descriptor | undefined {
  const trap = "getOwnPropertyDescriptor";
  if (answer === undefined) {
    checkMayBeAbsent(trap, target, key);
    return undefined;
  }
  if (!$isObject(answer)) throwBrokenInvariant(trap, "trap returned neither object nor undefined for property", key);
  const own = getOwnProperty(target, key);
  const extensible = isExtensible(target);
  const descriptor = toPropertyDescriptor(answer);
  completePropertyDescriptor(descriptor);
  checkDescriptor(trap, key, extensible, descriptor, own);
  return descriptor;
}

function checkDefine(target: JsObject, key: string | symbol, descriptor: Descriptor): boolean {
  const own = getOwnProperty(target, key);
  checkDescriptor("defineProperty", key, isExtensible(target), descriptor, own);
  return true;
}

function checkDescriptor(
  trap: string,
  key: string | symbol,
  extensible: boolean,
  descriptor: Descriptor,
  own: Descriptor | undefined,
): void {
  if (!isCompatiblePropertyDescriptor(extensible, descriptor, own)) {
    throwBrokenInvariant(trap, "the descriptor is incompatible with the proxy target's property", key);
  }
  if (own === undefined || grants(own, CONFIGURABLE)) {
    if (denies(descriptor, CONFIGURABLE))
      throwBrokenInvariant(trap, "the proxy target has no non-configurable property", key);
  } else if (grants(own, WRITABLE) && denies(descriptor, WRITABLE)) {
    throwBrokenInvariant(trap, "the proxy target has no non-configurable, non-writable property", key);
  }
}

function checkOwnKeys(target: JsObject, answer: unknown): unknown[] {
  if (!$isObject(answer)) throwTypeError("CreateListFromArrayLike called on non-object");
  const keys: (string | symbol)[] = [];
  for (let index = 0, length = lengthOfArrayLike(answer); index < length; index++) {
    const key = answer[index];
    if (typeof key !== "string" && typeof key !== "symbol")
      throwTypeError(describe(key) + " is not a valid property name");
    $push(keys, key);
  }
  const listed = table_new();
  for (let index = 0; index < keys.length; index++) {
    if (table_has(listed, keys[index]))
      throwBrokenInvariant("ownKeys", "trap returned duplicate entries of", keys[index]);
    table_set(listed, keys[index], true);
  }
  const extensible = isExtensible(target);
  const actual = ownKeys(target);
  let missing: string | symbol | undefined = undefined;
  for (let index = 0; index < actual.length; index++) {
    // An absent property gives -1, and so counts as configurable.
    const isRequired = (ownAttributes(target, actual[index]) & CONFIGURABLE) === 0 || !extensible;
    if (isRequired && missing === undefined && !table_has(listed, actual[index])) missing = actual[index];
  }
  if (missing !== undefined) throwBrokenInvariant("ownKeys", "trap result did not include", missing);
  if (!extensible && keys.length > actual.length) {
    throwBrokenInvariant("ownKeys", "trap returned extra keys but proxy target is non-extensible");
  }
  return keys;
}
