// The iterator protocol: the specification's abstract operations, and the routines behind `for…of`.
//
// Three shortcuts skip objects that no program could see. A plain array is walked by index while the
// `ArrayIteration` fuse holds. A native iterator or a generator whose `next` is the original is
// stepped without a result object.

const IteratorPrototype = $object(ObjectPrototype);
$define(IteratorPrototype, {
  /** @inline */
  [symbolIterator](): unknown {
    return this;
  },
  [symbolDispose](): void {
    const method = getMethod(this, "return");
    if (method !== undefined) $call(method, this);
  },
});

declare class NativeIterator extends Slots {
  /** The original `next`. */
  $nativeNext: JsFunction;
  /** What `next` does, with the iterator as `this`. It gives the value, or the hole at the end. */
  $nativeStep: JsFunction;
}

/** @inline */
function createIterResult(value: unknown, done: boolean): JsObject {
  return { value, done };
}

/**
 * The result object for a value, or for the hole that marks the end.
 * @inline
 */
function iterResultOf(value: unknown): JsObject {
  const done = $isHole(value);
  return createIterResult(done ? undefined : value, done);
}

/** @inline */
function requireIterResult(result: unknown): JsObject {
  if (!$isObject(result)) throwTypeError(`Iterator result ${describe(result)} is not an object`);
  return result;
}

function throwNotIterable(value: unknown): never {
  throwTypeError(`${describe(value)} is not iterable`);
}

/**
 * @inline
 * @ifKnown
 */
function getIterator(iterable: unknown): JsObject {
  if (iterable === undefined || iterable === null) throwNotIterable(iterable);
  return getIteratorFromMethod(iterable, (iterable as Indexable)[symbolIterator]);
}

/** Any value but `undefined` and `null`. Unlike `JsObject`, it promises the compiler nothing. */
type Indexable = any;

/**
 * @inline
 * @ifKnown
 */
function getIteratorFromMethod(iterable: unknown, method: unknown): JsObject {
  if (!$isCallable(method)) throwNotIterable(iterable);
  const iterator = $call(method, iterable);
  if (!$isObject(iterator)) throwTypeError("Result of the Symbol.iterator method is not an object");
  return iterator;
}

/**
 * IteratorStepValue. It gives the hole at the end.
 * @inline
 * @ifKnown
 */
function iteratorStepValue(iterator: JsObject, next: unknown): unknown {
  if (hasNativeStep(iterator, next)) return $call((iterator as NativeIterator).$nativeStep, iterator);
  if (iterator instanceof JsGenerator && next === generatorNext) return generatorStep(iterator);
  return iterResultValue($call(next, iterator));
}

/** @inline */
function hasNativeStep(iterator: JsObject, next: unknown): boolean {
  if (!$hasKind(iterator, "ArrayIterator", "IteratorHelper")) return false;
  if ($likely(next === (iterator as NativeIterator).$nativeNext)) return true;
  return false;
}

/**
 * The value of a result, or the hole if it is done.
 * @inline
 */
function iterResultValue(result: unknown): unknown {
  const object = requireIterResult(result);
  return object.done ? $hole : object.value;
}

/**
 * IteratorClose for a normal completion.
 * @inline
 * @ifKnown
 */
function iteratorClose(iterator: JsObject): void {
  const method = iterator.return;
  if (method !== undefined && method !== null) requireIterResult($call(method, iterator));
}

/** IteratorClose for an exception, which the caller rethrows. */
function iteratorAbort(iterator: JsObject): void {
  try {
    iteratorClose(iterator);
  } catch {
    // The first exception wins.
  }
}

/** Calls `visit(value, index)` for each value, and closes the iterator if that throws. */
function forEachOf(iterable: unknown, visit: unknown): void {
  const iterator = iterateOpen(iterable);
  visitIterator(iterator, iterateNext(iterator, iterable), visit);
}

function visitIterator(iterator: JsObject | Hole, next: unknown, visit: unknown): void {
  for (let index: int = 0; ; index++) {
    const value = iterateStep(iterator, next, index);
    if ($isHole(value)) return;
    try {
      $call(visit, undefined, value, index);
    } catch (error) {
      iterateAbort(iterator, next, index + 1);
      throw error;
    }
  }
}

function iterableToList(iterable: unknown): unknown[] {
  const list: unknown[] = [];
  spreadInto(list, iterable);
  return list;
}

function iteratorToList(iterator: JsObject): unknown[] {
  const list: unknown[] = [];
  iterateRest(list, iterator, iterator.next, 0);
  return list;
}

/** @inline */
function iterateOpen(iterable: unknown): JsObject | Hole {
  return $isPlainArray(iterable) && $isIntact("ArrayIteration") ? $hole : getIterator(iterable);
}

/** @inline */
function iterateNext(iterator: JsObject | Hole, iterable: unknown): unknown {
  return $isHole(iterator) ? iterable : iterator.next;
}

/** @inline */
function iterateStep(iterator: JsObject | Hole, next: unknown, index: int): unknown {
  if (!$isHole(iterator)) return iteratorStepValue(iterator, next);
  const array = next as unknown[];
  if (index >= array.length) return $hole;
  const value = $dense(array, index);
  return $likely(!$isHole(value)) ? value : array[index];
}

/** @inline */
function iterateClose(iterator: JsObject | Hole, next: unknown, index: int): void {
  if (!$isHole(iterator)) iteratorClose(iterator);
  else if (!$isIntact("ArrayIteration")) iteratorClose(arrayIteratorAt(next as JsObject, index));
}

/** @inline */
function iterateAbort(iterator: JsObject | Hole, next: unknown, index: int): void {
  if (!$isHole(iterator)) iteratorAbort(iterator);
  else if (!$isIntact("ArrayIteration")) iteratorAbort(arrayIteratorAt(next as JsObject, index));
}

/** @inline */
function iterateRest(list: unknown[], iterator: JsObject | Hole, next: unknown, index: int): void {
  if ($isHole(iterator) && $hasNoHoles(next as unknown[])) $extend(list, next as unknown[], index);
  else appendEachStep(list, iterator, next, index);
}

function appendEachStep(list: unknown[], iterator: JsObject | Hole, next: unknown, index: int): void {
  for (let at: int = index; ; at++) {
    const value = iterateStep(iterator, next, at);
    if ($isHole(value)) return;
    requireDenseLength(list.length + 1);
    $push(list, value);
  }
}

/**
 * @inline
 * @ifKnown
 */
function spreadInto(list: unknown[], iterable: unknown): void {
  if ($isPlainArray(iterable) && $isIntact("ArrayIteration") && $hasNoHoles(iterable)) {
    requireDenseLength(list.length + iterable.length);
    $extend(list, iterable, 0);
  } else {
    spreadOtherInto(list, iterable);
  }
}

function spreadOtherInto(list: unknown[], iterable: unknown): void {
  if (isDenseArray(iterable) && $isIntact("ArrayIteration")) {
    requireDenseLength(list.length + (iterable as unknown[]).length);
    return array_extend(list, iterable, 0, (iterable as unknown[]).length, false);
  }
  const iterator = getIterator(iterable);
  appendEachStep(list, iterator, iterator.next, 0);
}

/** @inline */
function spreadArguments(iterable: unknown): unknown[] {
  return $isPlainArray(iterable) && $isIntact("ArrayIteration") && $hasNoHoles(iterable) ? iterable : iterableToList(iterable);
}
