// `Function` and its prototype.

const FunctionPrototype = $function("", function (): void {});

const FunctionConstructor = $constructor("Function", 1, FunctionPrototype, function (...texts: unknown[]): unknown {
  if (functionOffer === undefined) throwNoCodeFromText();
  return $call(functionOffer, undefined, new.target, texts);
});
$define(globalObject, { Function: FunctionConstructor });

let functionOffer: unknown = undefined;

/**
 * A subclass's `super(…)` has had its text compiled ahead. `Function` gives the result once, if it gets the same
 * arguments. The caller adds those to the list.
 */
function offerFunction(compiled: JsFunction): unknown[] {
  const expected: unknown[] = [];
  functionOffer = (newTarget: unknown, given: unknown): unknown => {
    const texts = given as unknown[];
    if (texts.length !== expected.length) throwNoCodeFromText();
    for (let i = 0; i < texts.length; i++) if (texts[i] !== expected[i]) throwNoCodeFromText();
    functionOffer = undefined;
    setPrototypeOf(compiled, getPrototypeFromConstructor(newTarget, FunctionPrototype));
    return compiled;
  };
  return expected;
}

/** On a bound function, for `instanceof`. */
const boundTarget = $privateSymbol("[[BoundTargetFunction]]");

const functionHasInstance = $function("[Symbol.hasInstance]", function (this: unknown, value: unknown): boolean {
  return ordinaryHasInstance(this, value);
});

/** %ThrowTypeError%. An ordinary function in sloppy code may be asked for its caller, and has none on record. */
const restrictedPropertyThrower = $function("", function (this: unknown): void {
  if ($hasKind(this, "Constructor") && !function_is_strict(this as JsFunction)) return;
  throwTypeError(
    "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the arguments objects for calls to them",
  );
});

/** @inline */
const functionApply = $function("apply", function (this: unknown, receiver: unknown, args: unknown): unknown {
  const callee = requireCallable(this);
  if (args === undefined || args === null) return $call(callee, receiver);
  return $apply(callee, receiver, $isArray(args) && $hasNoHoles(args) ? args : createListFromArrayLike(args));
});

$define(FunctionPrototype, {
  arguments: $accessor(restrictedPropertyThrower),
  caller: $accessor(restrictedPropertyThrower),
  apply: functionApply,
  bind(receiver: unknown, ...leading: unknown[]): JsFunction {
    if (!$isCallable(this)) throwTypeError("Bind must be called on a function");
    const prototype = getPrototypeOf(this);
    const bound = boundFunctionCreate(this, receiver, leading);
    const length = hasOwnProperty(this, "length") ? this.length : 0;
    const remaining = typeof length === "number" ? toIntegerOrInfinity(length) - leading.length : 0;
    const name = this.name;
    const boundName = typeof name === "string" ? "bound " + name : "bound ";
    function_initialize_bound(bound, boundName, remaining > 0 ? $compact(remaining) : 0, boundTarget, this);
    if (prototype !== FunctionPrototype) object_set_prototype(bound, prototype);
    return bound;
  },
  /** @inline */
  call(receiver: unknown, ...args: unknown[]): unknown {
    return $apply(this, receiver, args);
  },
  toString(): string {
    if (!$isCallable(this)) throwTypeError("Function.prototype.toString requires that 'this' be a Function");
    const source = function_source(this);
    return $isHole(source) ? "function " + function_initial_name(this) + "() { [native code] }" : source;
  },
  [symbolHasInstance]: $frozen(functionHasInstance),
});

function boundFunctionCreate(target: JsFunction, receiver: unknown, leading: unknown[]): JsFunction {
  if (!$isConstructor(target)) {
    return ((...args: unknown[]): unknown => callBound(target, receiver, leading, args)) as unknown as JsFunction;
  }
  return $constructorClosure(function (...args: unknown[]): unknown {
    if (new.target === undefined) return callBound(target, receiver, leading, args);
    const all = joinLists(leading, args);
    return $constructWith(target, (new.target as unknown) === $callee() ? target : new.target, all);
  });
}

/** @inline */
function callBound(target: JsFunction, receiver: unknown, leading: unknown[], args: unknown[]): unknown {
  if (leading.length === 1 && args.length === 1) return $call(target, receiver, leading[0], args[0]);
  return $apply(target, receiver, joinLists(leading, args));
}

function joinLists(first: unknown[], second: unknown[]): unknown[] {
  if (first.length === 0) return second;
  if (second.length === 0) return first;
  const list: unknown[] = [];
  for (let index = 0; index < first.length; index++) $push(list, first[index]);
  for (let index = 0; index < second.length; index++) $push(list, second[index]);
  return list;
}

/** The name of a function that is defined under this key. */
function functionName(key: Key): string {
  if (typeof key !== "symbol") return toString(key);
  const description = symbol_description(key);
  if (description === undefined) return "";
  return symbol_is_private(key) ? description : "[" + description + "]";
}

function setFunctionName(callable: JsObject, key: Key, prefix?: string): void {
  defineData(
    callable,
    "name",
    prefix === undefined ? functionName(key) : prefix + " " + functionName(key),
    CONFIGURABLE,
  );
}
