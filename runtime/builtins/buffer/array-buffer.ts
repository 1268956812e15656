// `ArrayBuffer`, and what its two sorts of view have in common. The kernel's `buffer` module knows these slots.

const MAX_BUFFER_BYTES = 2147483647;
const NOT_RESIZABLE = -1;
/** The poll at the head of a loop collects between the two. */
const ALLOCATION_ATTEMPTS = 2;
/** In place of a view's fixed length. */
const TRACKS_LENGTH = -1;

/** @kind ArrayBuffer */
declare class JsArrayBuffer extends Slots {
  $byteLength: i32;
  /** It may be longer than the buffer, and is zeros from there on. */
  $bufferBytes: Cell;
  $detached: boolean;
  /** The kernel's note of the views that it must keep current. */
  $bufferViews: unknown;
  $maxByteLength: i32;
  constructor(prototype: JsObject, length: i32, bytes: Cell, detached: boolean, views: undefined, maxLength: i32);
}

declare class BufferView extends Slots {
  $viewLength: i32;
  $viewData: i32;
  $viewBuffer: JsArrayBuffer;
  $viewOffset: i32;
  $viewFixedLength: i32;
}

const ArrayBufferPrototype = $object(ObjectPrototype);

const ArrayBufferConstructor = $constructor(
  "ArrayBuffer",
  1,
  ArrayBufferPrototype,
  function (length: unknown, options: unknown): JsObject {
    if (new.target === undefined) throwTypeError("Constructor ArrayBuffer requires 'new'");
    const bytes = toIndex(length, "Array buffer allocation failed");
    const limit = $isObject(options) ? options.maxByteLength : undefined;
    const maxBytes = limit === undefined ? NOT_RESIZABLE : toIndex(limit, "Invalid array buffer max length");
    if (limit !== undefined && bytes > maxBytes) throwRangeError("Invalid array buffer max length");
    return allocateArrayBuffer(getPrototypeFromConstructor(new.target, ArrayBufferPrototype), bytes, maxBytes);
  },
);
$define(globalObject, { ArrayBuffer: ArrayBufferConstructor });

$define(ArrayBufferConstructor, {
  isView(value: unknown): boolean {
    return isTypedArray(value) || $hasKind(value, "DataView");
  },
  get [symbolSpecies](): unknown {
    return this;
  },
});

$define(ArrayBufferPrototype, {
  get byteLength(): i32 {
    return thisArrayBuffer(this, "byteLength").$byteLength;
  },

  slice(start: unknown, end: unknown): JsObject {
    const source = thisArrayBuffer(this, "slice");
    requireAttached(source, "ArrayBuffer.prototype.slice");
    const length = source.$byteLength;
    const from = relativeIndex(start, length, 0);
    const to = relativeIndex(end, length, length);
    const count: i32 = to > from ? to - from : 0;
    const species = speciesConstructor(source, ArrayBufferConstructor);
    const result = thisArrayBuffer($construct(species, species, count), "slice");
    requireAttached(result, "ArrayBuffer.prototype.slice");
    if (result === source) throwTypeError("ArrayBuffer subclass returned this from species constructor");
    if (result.$byteLength < count) throwTypeError("ArrayBuffer subclass returned too small an ArrayBuffer");
    requireAttached(source, "ArrayBuffer.prototype.slice");
    copyBufferBytes(result, source, from, count);
    return result;
  },

  get maxByteLength(): i32 {
    const buffer = thisArrayBuffer(this, "maxByteLength");
    return buffer.$detached || buffer.$maxByteLength === NOT_RESIZABLE ? buffer.$byteLength : buffer.$maxByteLength;
  },

  get resizable(): boolean {
    return thisArrayBuffer(this, "resizable").$maxByteLength !== NOT_RESIZABLE;
  },

  resize(length: unknown): void {
    const buffer = thisArrayBuffer(this, "resize");
    if (buffer.$maxByteLength === NOT_RESIZABLE) throwIncompatibleReceiver("ArrayBuffer.prototype.resize", buffer);
    const invalid = "ArrayBuffer.prototype.resize: Invalid length parameter";
    const bytes = toIndex(length, invalid);
    requireAttached(buffer, "ArrayBuffer.prototype.resize");
    if (bytes > buffer.$maxByteLength) throwRangeError(invalid);
    for (let attempt: i32 = 0; attempt < ALLOCATION_ATTEMPTS; attempt++) if (buffer_resize(buffer, bytes)) return;
    throwBufferAllocationFailed();
  },

  transfer(length?: unknown): JsObject {
    const source = thisArrayBuffer(this, "transfer");
    return arrayBufferCopyAndDetach(source, length, source.$maxByteLength);
  },

  transferToFixedLength(length?: unknown): JsObject {
    return arrayBufferCopyAndDetach(thisArrayBuffer(this, "transferToFixedLength"), length, NOT_RESIZABLE);
  },

  get detached(): boolean {
    return thisArrayBuffer(this, "detached").$detached;
  },

  [symbolToStringTag]: $readonly("ArrayBuffer"),
});

function throwBufferAllocationFailed(): never {
  throwRangeError("Array buffer allocation failed");
}

function allocateArrayBuffer(prototype: JsObject, length: number, maxLength: number): JsArrayBuffer {
  if (length > MAX_BUFFER_BYTES || maxLength > MAX_BUFFER_BYTES) throwBufferAllocationFailed();
  for (let attempt: i32 = 0; attempt < ALLOCATION_ATTEMPTS; attempt++) {
    const bytes = buffer_allocate(length | 0);
    if (!$isHole(bytes)) return new JsArrayBuffer(prototype, length | 0, bytes, false, undefined, maxLength | 0);
  }
  throwBufferAllocationFailed();
}

function thisArrayBuffer(receiver: unknown, method: string): JsArrayBuffer {
  if (!(receiver instanceof JsArrayBuffer)) throwIncompatibleReceiver(`ArrayBuffer.prototype.${method}`, receiver);
  return receiver;
}

function throwDetached(operation: string): never {
  throwTypeError(`Cannot perform ${operation} on a detached ArrayBuffer`);
}

function requireAttached(buffer: JsArrayBuffer, operation: string): void {
  if (buffer.$detached) throwDetached(operation);
}

function detachArrayBuffer(buffer: JsArrayBuffer): void {
  buffer_detach(buffer);
}

/** Copies to the start of `target` as many of `count` bytes as `source` still has. */
function copyBufferBytes(target: JsArrayBuffer, source: JsArrayBuffer, start: i32, count: i32): void {
  const available: i32 = $math("min", count, source.$byteLength - start);
  if (available > 0) buffer_copy(buffer_address(target), (buffer_address(source) + start) | 0, available);
}

function arrayBufferCopyAndDetach(source: JsArrayBuffer, newLength: unknown, maxLength: i32): JsArrayBuffer {
  const length = newLength === undefined ? source.$byteLength : toIndex(newLength, "Invalid array buffer length");
  requireAttached(source, "ArrayBuffer.prototype.transfer");
  if (maxLength !== NOT_RESIZABLE && length > maxLength) throwRangeError("Invalid array buffer length");
  let result: JsArrayBuffer;
  if (length === source.$byteLength) {
    result = new JsArrayBuffer(
      ArrayBufferPrototype,
      source.$byteLength,
      source.$bufferBytes,
      false,
      undefined,
      maxLength,
    );
  } else {
    result = allocateArrayBuffer(ArrayBufferPrototype, length, maxLength);
    copyBufferBytes(result, source, 0, result.$byteLength);
  }
  detachArrayBuffer(source);
  return result;
}

function viewIsOutOfBounds(view: BufferView): boolean {
  if (view.$viewLength > 0) return false;
  // An empty view is in bounds only if it was meant to be empty and still starts within its buffer.
  const buffer = view.$viewBuffer;
  return buffer.$detached || view.$viewFixedLength > 0 || view.$viewOffset > buffer.$byteLength;
}

/** The length of a view, which must be neither detached nor out of bounds. */
function validViewLength(view: BufferView, operation: string): i32 {
  if (viewIsOutOfBounds(view)) {
    throwTypeError(`Cannot perform ${operation} on a detached or out-of-bounds ArrayBuffer`);
  }
  return view.$viewLength;
}
