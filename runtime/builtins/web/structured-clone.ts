// `structuredClone`. It copies in one walk, and detaches what is transferred once that has succeeded.

$define(globalObject, {
  structuredClone(value: unknown, options?: unknown): unknown {
    if ($argumentCount() === 0) throwMissingArgs('"The value argument must be specified" argument');
    const transferred = transferList(options);
    const clone = cloneValue(table_new(), value);
    for (let i = 0; i < transferred.length; i++) detachArrayBuffer(transferred[i]);
    return clone;
  },
});

function throwBadCloneOptions(problem: string): never {
  throw withCode(makeTypeError(`Failed to execute 'structuredClone': ${problem}`), "ERR_INVALID_ARG_TYPE");
}

function throwDataCloneError(message: string): never {
  throw makeDomException(message, "DataCloneError");
}

function transferList(options: unknown): JsArrayBuffer[] {
  if (options === undefined || options === null) return [];
  if (!$isObject(options)) throwBadCloneOptions("Options cannot be converted to a dictionary");
  const given = options.transfer;
  if (given === undefined) return [];
  if (!$isObject(given) || !$isCallable(given[symbolIterator])) {
    throwBadCloneOptions("transfer in Options cannot be converted to sequence.");
  }
  const list = iterableToList(given);
  const seen = table_new();
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (!$isObject(item)) throwBadCloneOptions(`transfer in Options[${i}] is not an object.`);
    if (!(item instanceof JsArrayBuffer)) throwDataCloneError("Found invalid value in transferList.");
    if (item.$detached) throwDataCloneError("Cannot transfer object of unsupported type.");
    if (table_has(seen, item)) throwDataCloneError("Transfer list contains duplicate ArrayBuffer");
    storeEntry(seen, item, true);
  }
  return list as JsArrayBuffer[];
}

/** `clones` maps each object that has been met to its copy. */
function cloneValue(clones: Cell, value: unknown): unknown {
  if (typeof value === "symbol") throwUncloneable(value);
  if (!$isObject(value)) return value;
  const known = entryOrUndefined(clones, value);
  if (known !== undefined) return known;
  const clone = cloneShell(clones, value);
  storeEntry(clones, value, clone);
  if (value instanceof JsMap || value instanceof JsSet) {
    // A getter that runs meanwhile may change the original.
    const entries = table_copy(value.$table);
    for (let i = table_next(entries, 0); i >= 0; i = table_next(entries, i + 1)) {
      const key = cloneValue(clones, table_key(entries, i));
      storeEntry((clone as JsMap).$table, key, cloneValue(clones, table_value(entries, i)));
    }
  } else if (value instanceof JsError) {
    const cause = isDomException(value) ? undefined : getOwnProperty(value, "cause");
    if (cause !== undefined && !$isHole(cause.$descriptorValue)) {
      defineData(clone, "cause", cloneValue(clones, cause.$descriptorValue), HIDDEN);
    }
  } else if ($isArray(clone) || $hasKind(clone, "Ordinary")) {
    cloneProperties(clones, value, clone);
  }
  return clone;
}

function cloneProperties(clones: Cell, source: JsObject, clone: JsObject): void {
  let done: u32 = 0;
  if ($isPlainArray(source) && isDenseArray(source)) {
    const length = source.length;
    for (; done < length && !$isHole($dense(source, done)); done++) {
      $push(clone as unknown[] & JsObject, cloneValue(clones, $dense(source, done)));
    }
    if (done === length) return;
  }
  const length = $isArray(source) ? source.length : 0;
  const keys = enumerableOwnKeys(source);
  for (let i = done; i < keys.length; i++) {
    const key = keys[i];
    const value = source[key];
    if (value !== undefined || hasOwnProperty(source, key)) createDataProperty(clone, key, cloneValue(clones, value));
  }
  if ($isArray(clone)) setLength(clone, length);
}

/** An object of the same kind, with all that cannot lead back to it. */
function cloneShell(clones: Cell, value: JsObject): JsObject {
  if ($hasKind(value, "Ordinary") || isVariables(value)) return {};
  if (value instanceof JsTextEncoder || value instanceof JsTextDecoder) return {};
  if ($isArray(value)) return [] as unknown as JsObject;
  if (value instanceof JsMap) return new JsMap(MapPrototype, table_new());
  if (value instanceof JsSet) return new JsSet(SetPrototype, table_new());
  if (value instanceof JsDate) return new JsDate(DatePrototype, value.$dateTime, 0, -1);
  if (value instanceof JsRegExp) return regExpWithProgram(RegExpPrototype, value.$regExpSource, value.$regExpProgram);
  if (value instanceof JsError) return cloneError(value);
  if (value instanceof JsArrayBuffer) {
    if (value.$detached) throwDataCloneError("An ArrayBuffer is detached and could not be cloned.");
    const buffer = allocateArrayBuffer(ArrayBufferPrototype, value.$byteLength, value.$maxByteLength);
    copyBufferBytes(buffer, value, 0, value.$byteLength);
    return buffer;
  }
  if (isBufferView(value)) {
    const buffer = cloneValue(clones, value.$viewBuffer);
    if (viewIsOutOfBounds(value)) throwUncloneable(value);
    const constructor = isTypedArray(value) ? value.$typedConstructor : DataViewConstructor;
    const length = value.$viewFixedLength === TRACKS_LENGTH ? undefined : value.$viewLength;
    return $construct(constructor, constructor, buffer, value.$viewOffset, length);
  }
  const boxed = boxedValue(value);
  if (boxed === undefined || typeof boxed === "symbol") throwUncloneable(value);
  return toObject(boxed);
}

function cloneError(error: JsError): JsObject {
  const name = toString(error.name);
  let clone: JsObject;
  if (isDomException(error)) {
    clone = makeDomException(toString(error.message), name);
  } else {
    const message = getOwnProperty(error, "message");
    const hasMessage = message !== undefined && !$isHole(message.$descriptorValue);
    clone = makeErrorWith(errorPrototypeNamed(name), hasMessage ? toString(message.$descriptorValue) : undefined);
  }
  const stack = error.stack;
  trace_replace(clone, typeof stack === "string" ? stack : undefined);
  return clone;
}

function errorPrototypeNamed(name: string): JsObject {
  if (name === "EvalError") return EvalErrorPrototype;
  if (name === "RangeError") return RangeErrorPrototype;
  if (name === "ReferenceError") return ReferenceErrorPrototype;
  if (name === "SyntaxError") return SyntaxErrorPrototype;
  return name === "TypeError" ? TypeErrorPrototype : name === "URIError" ? URIErrorPrototype : ErrorPrototype;
}

function throwUncloneable(value: unknown): never {
  if (value instanceof JsUrl || value instanceof JsSearchParams) {
    throwDataCloneError("Cannot clone object of unsupported type.");
  }
  let text = describe(value);
  if ($isCallable(value)) text = toString($call(FunctionPrototype.toString, value));
  else if (
    value instanceof JsGenerator ||
    $hasKind(value, "Symbol") ||
    $hasKind(value, "ArrayIterator", "IteratorHelper")
  )
    text = objectToString(value);
  throwDataCloneError(`${text} could not be cloned.`);
}
