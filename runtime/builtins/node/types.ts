// `node:util/types`. A test that is always false is for something that no compiled program can hold.

const util_typesModule = {
  isArgumentsObject: (value: unknown): boolean => $hasKind(value, "Arguments") || $hasKind(value, "MappedArguments"),
  isArrayBuffer: (value: unknown): boolean => $hasKind(value, "ArrayBuffer"),
  isAsyncFunction: (value: unknown): boolean => isFunctionOf(value, AsyncFunctionPrototype),
  isBigIntObject: (value: unknown): boolean => $hasKind(value, "BigInt"),
  isBooleanObject: (value: unknown): boolean => $hasKind(value, "Boolean"),
  isDate: (value: unknown): boolean => $hasKind(value, "Date"),
  isExternal: (): boolean => false,
  isGeneratorFunction: (value: unknown): boolean => isFunctionOf(value, GeneratorFunctionPrototype),
  isGeneratorObject: (value: unknown): boolean => value instanceof JsGenerator || value instanceof JsAsyncGenerator,
  isMap: (value: unknown): boolean => $hasKind(value, "Map"),
  isMapIterator: (value: unknown): boolean => $hasKind(value, "MapIterator"),
  isModuleNamespaceObject: (value: unknown): boolean => $hasKind(value, "Namespace"),
  isNativeError: (value: unknown): boolean => $hasKind(value, "Error"),
  isNumberObject: (value: unknown): boolean => $hasKind(value, "Number"),
  isPromise: (value: unknown): boolean => value instanceof JsPromise,
  isProxy: (value: unknown): boolean => isProxy(value),
  isRegExp: (value: unknown): boolean => $hasKind(value, "RegExp"),
  isSet: (value: unknown): boolean => $hasKind(value, "Set"),
  isSetIterator: (value: unknown): boolean => $hasKind(value, "SetIterator"),
  isSharedArrayBuffer: (): boolean => false,
  isStringObject: (value: unknown): boolean => $hasKind(value, "String"),
  isSymbolObject: (value: unknown): boolean => $hasKind(value, "Symbol"),
  isWeakMap: (value: unknown): boolean => $hasKind(value, "WeakMap"),
  isWeakSet: (value: unknown): boolean => $hasKind(value, "WeakSet"),
  isAnyArrayBuffer: (value: unknown): boolean => $hasKind(value, "ArrayBuffer"),
  isBoxedPrimitive: (value: unknown): boolean => $isObject(value) && boxedValue(value) !== undefined,
  isArrayBufferView: (value: unknown): boolean => isBufferView(value),
  isDataView: (value: unknown): boolean => $hasKind(value, "DataView"),
  isTypedArray: (value: unknown): boolean => isTypedArray(value),
  isUint8Array: (value: unknown): boolean => $hasKind(value, "Uint8Array"),
  isUint8ClampedArray: (value: unknown): boolean => $hasKind(value, "Uint8ClampedArray"),
  isUint16Array: (value: unknown): boolean => $hasKind(value, "Uint16Array"),
  isUint32Array: (value: unknown): boolean => $hasKind(value, "Uint32Array"),
  isInt8Array: (value: unknown): boolean => $hasKind(value, "Int8Array"),
  isInt16Array: (value: unknown): boolean => $hasKind(value, "Int16Array"),
  isInt32Array: (value: unknown): boolean => $hasKind(value, "Int32Array"),
  isFloat16Array: (value: unknown): boolean => $hasKind(value, "Float16Array"),
  isFloat32Array: (value: unknown): boolean => $hasKind(value, "Float32Array"),
  isFloat64Array: (value: unknown): boolean => $hasKind(value, "Float64Array"),
  isBigInt64Array: (value: unknown): boolean => $hasKind(value, "BigInt64Array"),
  isBigUint64Array: (value: unknown): boolean => $hasKind(value, "BigUint64Array"),
  isKeyObject: (): boolean => false,
  isCryptoKey: (): boolean => false,
};

/** An async generator function is of both sorts. A bound function is of neither. */
function isFunctionOf(value: unknown, prototype: JsObject): boolean {
  if (!$isCallable(value) || isProxy(value) || object_attributes(value, boundTarget) >= 0) return false;
  return $prototypeOf(value) === prototype || $prototypeOf(value) === AsyncGeneratorFunctionPrototype;
}
