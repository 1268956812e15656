// `Iterator.zip` and `Iterator.zipKeyed`.

declare class Zip extends Slots {
  $zipMode: string;
  $zipPaddingOption: JsObject | undefined;
  /** One that has ended, thrown or been closed is `undefined`. */
  $zipIterators: (JsObject | undefined)[];
  $zipNexts: unknown[];
  constructor(prototype: null, mode: string, padding: JsObject | undefined, iterators: [], nexts: []);
}

$define(IteratorConstructor, {
  zip(iterables: unknown, options?: unknown): JsObject {
    const source = requireObjectFor("Iterator.zip", iterables);
    const zip = newZip("Iterator.zip", options);
    const outer = getIterator(source);
    const next = outer.next;
    let isAdding = false;
    try {
      for (let value = iteratorStepValue(outer, next); !$isHole(value); value = iteratorStepValue(outer, next)) {
        isAdding = true;
        addToZip(zip, value);
        isAdding = false;
      }
      return createZipHelper(zip, listedPadding(zip), undefined);
    } catch (error) {
      abortZip(zip);
      if (isAdding) iteratorAbort(outer);
      throw error;
    }
  },

  /** @reflects */
  zipKeyed(iterables: unknown, options?: unknown): JsObject {
    const source = requireObjectFor("Iterator.zipKeyed", iterables);
    const zip = newZip("Iterator.zipKeyed", options);
    const allKeys = ownKeys(source);
    const keys: Key[] = [];
    const padding: unknown[] = [];
    try {
      for (let index = 0; index < allKeys.length; index++) {
        const value = isOwnEnumerable(source, allKeys[index]) ? source[allKeys[index]] : undefined;
        if (value === undefined) continue;
        $push(keys, allKeys[index]);
        addToZip(zip, value);
      }
      const option = zip.$zipPaddingOption;
      for (let index = 0; option !== undefined && index < keys.length; index++) $push(padding, option[keys[index]]);
    } catch (error) {
      abortZip(zip);
      throw error;
    }
    return createZipHelper(zip, padding, keys);
  },
});

function newZip(method: string, options: unknown): Zip {
  const settings = options === undefined ? $create(null) : requireObjectFor(method, options);
  const given = settings.mode;
  const mode = given === undefined ? "shortest" : given;
  if (mode !== "shortest" && mode !== "longest" && mode !== "strict") throwTypeError(`Invalid mode ${describe(mode)}`);
  const padding = mode === "longest" ? settings.padding : undefined;
  return new Zip(null, mode, padding === undefined ? undefined : requireObjectFor(method, padding), [], []);
}

function addToZip(zip: Zip, iterable: unknown): void {
  if (!$isObject(iterable)) throwNotIterable(iterable);
  const iterator = getIteratorFlattenable(iterable);
  $push(zip.$zipNexts, iterator.next);
  $push(zip.$zipIterators, iterator);
}

/** At most one value for each iterator. */
function listedPadding(zip: Zip): unknown[] {
  const padding: unknown[] = [];
  if (zip.$zipPaddingOption === undefined) return padding;
  const iterator = getIterator(zip.$zipPaddingOption);
  const next = iterator.next;
  while (padding.length < zip.$zipIterators.length) {
    const value = iteratorStepValue(iterator, next);
    if ($isHole(value)) return padding;
    $push(padding, value);
  }
  iteratorClose(iterator);
  return padding;
}

/** Each row is an array, or an object with these keys. */
function createZipHelper(zip: Zip, padding: unknown[], keys: Key[] | undefined): JsObject {
  const closer = { return: (): JsObject => closeZip(zip) };
  return createIteratorHelper(closer, (): unknown => {
    try {
      const row = nextZipRow(zip, padding);
      if ($isHole(row) || keys === undefined) return row;
      const record = $create(null);
      for (let index = 0; index < keys.length; index++) createDataProperty(record, keys[index], row[index]);
      return record;
    } catch (error) {
      abortZip(zip);
      throw error;
    }
  });
}

function nextZipRow(zip: Zip, padding: unknown[]): unknown[] | Hole {
  const iterators = zip.$zipIterators;
  const row: unknown[] = [];
  let hasValue = false;
  for (let index = 0; index < iterators.length; index++) {
    const iterator = takeFromZip(zip, index);
    const value = iterator === undefined ? $hole : iteratorStepValue(iterator, zip.$zipNexts[index]);
    if (!$isHole(value)) {
      iterators[index] = iterator;
      hasValue = true;
      $push(row, value);
    } else if (zip.$zipMode === "longest") {
      $push(row, index < padding.length ? padding[index] : undefined);
    } else {
      if (zip.$zipMode === "shortest") closeZip(zip);
      else if (index !== 0 || !haveAllEnded(zip)) throwTypeError("The iterators have different lengths");
      return $hole;
    }
  }
  return hasValue ? row : $hole;
}

/** For when the first has ended. */
function haveAllEnded(zip: Zip): boolean {
  for (let index = 1; index < zip.$zipIterators.length; index++) {
    const iterator = takeFromZip(zip, index);
    if (!requireIterResult($call(zip.$zipNexts[index], iterator)).done) {
      zip.$zipIterators[index] = iterator;
      return false;
    }
  }
  return true;
}

/** An iterator is taken out while it runs, so that it is not closed if it throws. */
function takeFromZip(zip: Zip, index: int): JsObject | undefined {
  const iterator = zip.$zipIterators[index];
  zip.$zipIterators[index] = undefined;
  return iterator;
}

/** IteratorCloseAll for a normal completion. It gives an object, as a `return` method must. */
function closeZip(zip: Zip): JsObject {
  try {
    for (let index: int = zip.$zipIterators.length - 1; index >= 0; index--) {
      const iterator = takeFromZip(zip, index);
      if (iterator !== undefined) iteratorClose(iterator);
    }
  } finally {
    abortZip(zip);
  }
  return {};
}

/** IteratorCloseAll for an exception, which the caller rethrows. */
function abortZip(zip: Zip): void {
  for (let index: int = zip.$zipIterators.length - 1; index >= 0; index--) {
    const iterator = takeFromZip(zip, index);
    if (iterator !== undefined) iteratorAbort(iterator);
  }
}
