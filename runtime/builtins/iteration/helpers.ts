// The `Iterator` constructor and the iterator helpers.
//
// A lazy helper is a closure that gives its next value or the hole, inside a `JsIteratorHelper` that
// adds what a generator would: it refuses to be re-entered, and stays finished once it ends or throws.

const IteratorConstructor = $constructor("Iterator", 0, IteratorPrototype, function (): JsObject {
  if (new.target === undefined) throwTypeError("Constructor Iterator requires 'new'");
  if ((new.target as unknown) === IteratorConstructor) {
    throwTypeError("Abstract class Iterator not directly constructable");
  }
  return $create(getPrototypeFromConstructor(new.target, IteratorPrototype));
});
$define(globalObject, { Iterator: IteratorConstructor });

/** @kind WrappedIterator */
declare class JsWrappedIterator extends Slots {
  $wrappedIterator: JsObject;
  $wrappedNext: unknown;
  constructor(prototype: JsObject, iterator: JsObject, next: unknown);
}

const WrapForValidIteratorPrototype = $object(IteratorPrototype);
$define(WrapForValidIteratorPrototype, {
  next(): unknown {
    if (!(this instanceof JsWrappedIterator)) throwIncompatibleReceiver("%WrapForValidIteratorPrototype%.next", this);
    return $call(this.$wrappedNext, this.$wrappedIterator);
  },
  return(): unknown {
    if (!(this instanceof JsWrappedIterator)) throwIncompatibleReceiver("%WrapForValidIteratorPrototype%.return", this);
    const iterator = this.$wrappedIterator;
    const method = getMethod(iterator, "return");
    return method === undefined ? createIterResult(undefined, true) : $call(method, iterator);
  },
});

$define(IteratorConstructor, {
  from(source: unknown): JsObject {
    if (!$isObject(source) && typeof source !== "string") throwTypeError("Iterator.from called on non-object");
    const iterator = getIteratorFlattenable(source);
    const next = iterator.next;
    if (ordinaryHasInstance(IteratorConstructor, iterator)) return iterator;
    return new JsWrappedIterator(WrapForValidIteratorPrototype, iterator, next);
  },

  concat(...iterables: unknown[]): JsObject {
    const methods: unknown[] = [];
    for (let index: u32 = 0; index < iterables.length; index++) {
      const method = getMethod(requireObjectFor("Iterator.concat", iterables[index]), symbolIterator);
      if (method === undefined) throwNotIterable(iterables[index]);
      $push(methods, method);
    }
    let opened: u32 = 0;
    let next: unknown = undefined;
    return createIteratorHelper(undefined, (self: unknown): unknown => {
      const helper = self as JsIteratorHelper;
      for (;;) {
        const inner = helper.$helperInner;
        const value = inner === undefined ? $hole : iteratorStepValue(inner, next);
        if (!$isHole(value) || opened === iterables.length) return value;
        const following = getIteratorFromMethod(iterables[opened], methods[opened++]);
        next = following.next;
        helper.$helperInner = following;
      }
    });
  },
});

function getIteratorFlattenable(source: unknown): JsObject {
  const method = getMethod(source, symbolIterator);
  const iterator = method === undefined ? source : $call(method, source);
  if (!$isObject(iterator)) throwNotIterable(source);
  return iterator;
}

/** @kind IteratorHelper */
declare class JsIteratorHelper extends NativeIterator {
  /** It is `undefined` once the helper has finished. */
  $helperAdvance: unknown;
  $helperSource: JsObject | undefined;
  /** The iterator that `flatMap` or `concat` is in the middle of. */
  $helperInner: JsObject | undefined;
  $helperRunning: boolean;
  $helperStarted: boolean;
  constructor(
    prototype: JsObject,
    next: JsFunction,
    step: JsFunction,
    advance: unknown,
    source: JsObject | undefined,
    inner: undefined,
    running: boolean,
    started: boolean,
  );
}

/** `advance` is called with the helper. */
function createIteratorHelper(source: JsObject | undefined, advance: unknown): JsObject {
  const prototype = IteratorHelperPrototype;
  return new JsIteratorHelper(
    prototype,
    iteratorHelperNext,
    iteratorHelperStep,
    advance,
    source,
    undefined,
    false,
    false,
  );
}

const iteratorHelperStep = $function("", function (this: unknown): unknown {
  const helper = this as JsIteratorHelper;
  if (helper.$helperRunning) throwGeneratorRunning();
  const advance = helper.$helperAdvance;
  if (advance === undefined) return $hole;
  let value: unknown = $hole;
  helper.$helperRunning = true;
  helper.$helperStarted = true;
  try {
    value = $call(advance, undefined, helper);
  } finally {
    helper.$helperRunning = false;
    if ($isHole(value)) helper.$helperAdvance = undefined;
  }
  return value;
});

const iteratorHelperNext = $function("next", function (this: unknown): JsObject {
  if (!(this instanceof JsIteratorHelper)) throwIncompatibleReceiver("Iterator Helper.prototype.next", this);
  return iterResultOf($call(iteratorHelperStep, this));
});

const IteratorHelperPrototype = $object(IteratorPrototype);
$define(IteratorHelperPrototype, {
  next: iteratorHelperNext,
  return(): JsObject {
    if (!(this instanceof JsIteratorHelper)) throwIncompatibleReceiver("Iterator Helper.prototype.return", this);
    if (this.$helperRunning) throwGeneratorRunning();
    if (this.$helperAdvance !== undefined) closeIteratorHelper(this);
    return createIterResult(undefined, true);
  },
  [symbolToStringTag]: $readonly("Iterator Helper"),
});

function closeIteratorHelper(helper: JsIteratorHelper): void {
  helper.$helperAdvance = undefined;
  helper.$helperRunning = helper.$helperStarted;
  try {
    const inner = helper.$helperInner;
    const source = helper.$helperSource;
    try {
      if (inner !== undefined) iteratorClose(inner);
    } catch (error) {
      if (source !== undefined) iteratorAbort(source);
      throw error;
    }
    if (source !== undefined) iteratorClose(source);
  } finally {
    helper.$helperRunning = false;
  }
}

function thisIterator(receiver: unknown, method: string): JsObject {
  if (!$isObject(receiver)) throwTypeError(`Iterator.prototype.${method} called on non-object`);
  return receiver;
}

/** Checks the receiver and the callback. A bad callback closes the iterator. */
function thisIteratorWith(receiver: unknown, method: string, callback: unknown): JsObject {
  const iterator = thisIterator(receiver, method);
  if (!$isCallable(callback)) {
    iteratorAbort(iterator);
    requireCallable(callback);
  }
  return iterator;
}

function iteratorLimit(iterator: JsObject, limit: unknown): number {
  try {
    const number = toNumber(limit);
    if (!(number > -1)) throwRangeError(`${describe(limit)} must be positive`);
    if (number > MAX_SAFE_INTEGER && number !== Infinity) throwRangeError(`${describe(limit)} is too large`);
    return toIntegerOrInfinity(number);
  } catch (error) {
    iteratorAbort(iterator);
    throw error;
  }
}

function callOrAbort(iterator: JsObject, callback: unknown, value: unknown, index: int): unknown {
  try {
    return $call(callback, undefined, value, index);
  } catch (error) {
    iteratorAbort(iterator);
    throw error;
  }
}

/** The first value for which the predicate is `wanted`, or the hole. Finding one closes the iterator. */
function findInIterator(iterator: JsObject, predicate: unknown, wanted: boolean): unknown {
  const next = iterator.next;
  for (let index: int = 0; ; index++) {
    const value = iteratorStepValue(iterator, next);
    if ($isHole(value)) return value;
    if (!callOrAbort(iterator, predicate, value, index) !== wanted) {
      iteratorClose(iterator);
      return value;
    }
  }
}

/** SetterThatIgnoresPrototypeProperties. */
function setBesideIteratorPrototype(receiver: unknown, key: Key, value: unknown): void {
  if (!$isObject(receiver) || receiver === IteratorPrototype) {
    throwTypeError(`Cannot assign to read only property '${describe(key)}' of ${describe(receiver)}`);
  }
  if (hasOwnProperty(receiver, key)) receiver[key] = value;
  else createDataProperty(receiver, key, value);
}

$define(IteratorPrototype, {
  get constructor(): unknown {
    return IteratorConstructor;
  },
  set constructor(value: unknown) {
    setBesideIteratorPrototype(this, "constructor", value);
  },
  get [symbolToStringTag](): unknown {
    return "Iterator";
  },
  set [symbolToStringTag](value: unknown) {
    setBesideIteratorPrototype(this, symbolToStringTag, value);
  },

  map(mapper: unknown): JsObject {
    const iterator = thisIteratorWith(this, "map", mapper);
    const next = iterator.next;
    let index: int = 0;
    return createIteratorHelper(iterator, (): unknown => {
      const value = iteratorStepValue(iterator, next);
      return $isHole(value) ? value : callOrAbort(iterator, mapper, value, index++);
    });
  },

  filter(predicate: unknown): JsObject {
    const iterator = thisIteratorWith(this, "filter", predicate);
    const next = iterator.next;
    let index: int = 0;
    return createIteratorHelper(iterator, (): unknown => {
      for (;;) {
        const value = iteratorStepValue(iterator, next);
        if ($isHole(value) || callOrAbort(iterator, predicate, value, index++)) return value;
      }
    });
  },

  take(limit: unknown): JsObject {
    const iterator = thisIterator(this, "take");
    let remaining = iteratorLimit(iterator, limit);
    const next = iterator.next;
    return createIteratorHelper(iterator, (): unknown => {
      if (remaining-- > 0) return iteratorStepValue(iterator, next);
      iteratorClose(iterator);
      return $hole;
    });
  },

  drop(limit: unknown): JsObject {
    const iterator = thisIterator(this, "drop");
    let remaining = iteratorLimit(iterator, limit);
    const next = iterator.next;
    return createIteratorHelper(iterator, (): unknown => {
      for (; remaining > 0; remaining--) {
        if (requireIterResult($call(next, iterator)).done) return $hole;
      }
      return iteratorStepValue(iterator, next);
    });
  },

  flatMap(mapper: unknown): JsObject {
    const iterator = thisIteratorWith(this, "flatMap", mapper);
    const next = iterator.next;
    let index: int = 0;
    let innerNext: unknown = undefined;
    return createIteratorHelper(iterator, (self: unknown): unknown => {
      const helper = self as JsIteratorHelper;
      for (;;) {
        let inner = helper.$helperInner;
        const outerValue = inner === undefined ? iteratorStepValue(iterator, next) : undefined;
        if ($isHole(outerValue)) return outerValue;
        try {
          if (inner === undefined) {
            const mapped = $call(mapper, undefined, outerValue, index++);
            if (!$isObject(mapped)) throwTypeError("Iterator.prototype.flatMap called on non-object");
            inner = getIteratorFlattenable(mapped);
            innerNext = inner.next;
            helper.$helperInner = inner;
          }
          const value = iteratorStepValue(inner, innerNext);
          if (!$isHole(value)) return value;
        } catch (error) {
          iteratorAbort(iterator);
          throw error;
        }
        helper.$helperInner = undefined;
      }
    });
  },

  reduce(reducer: unknown, initial?: unknown): unknown {
    const iterator = thisIteratorWith(this, "reduce", reducer);
    const next = iterator.next;
    const skipped = $argumentCount() < 2 ? 1 : 0;
    let accumulator = skipped === 1 ? iteratorStepValue(iterator, next) : initial;
    if ($isHole(accumulator)) throwTypeError("Reduce of a done iterator with no initial value");
    visitIterator(iterator, next, (value: unknown, index: unknown): void => {
      accumulator = $call(reducer, undefined, accumulator, value, (index as int) + skipped);
    });
    return accumulator;
  },

  toArray(): unknown[] {
    return iteratorToList(thisIterator(this, "toArray"));
  },

  forEach(callback: unknown): void {
    const iterator = thisIteratorWith(this, "forEach", callback);
    visitIterator(iterator, iterator.next, callback);
  },

  some(predicate: unknown): boolean {
    return !$isHole(findInIterator(thisIteratorWith(this, "some", predicate), predicate, true));
  },

  every(predicate: unknown): boolean {
    return $isHole(findInIterator(thisIteratorWith(this, "every", predicate), predicate, false));
  },

  find(predicate: unknown): unknown {
    const value = findInIterator(thisIteratorWith(this, "find", predicate), predicate, true);
    return $isHole(value) ? undefined : value;
  },
});
