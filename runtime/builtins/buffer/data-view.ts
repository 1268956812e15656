// `DataView`.
//
// Integers are loaded and stored in place, with their bytes swapped by arithmetic. So are little-endian
// floats. The kernel does the rest, since a float with its bytes swapped may be a NaN that would not survive.

/** @kind DataView */
declare class JsDataView extends BufferView {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0);
}

const DataViewPrototype = $object(ObjectPrototype);

const DataViewConstructor = $constructor(
  "DataView",
  1,
  DataViewPrototype,
  function (buffer: unknown, start: unknown, length: unknown): JsObject {
    if (new.target === undefined) throwTypeError("Constructor DataView requires 'new'");
    if (!(buffer instanceof JsArrayBuffer))
      throwTypeError("First argument to DataView constructor must be an ArrayBuffer");
    const offset = toIndex(start, "Start offset is outside the bounds of the buffer");
    const available = checkDataViewRange(buffer, offset, 0);
    let bytes: int = buffer.$maxByteLength === NOT_RESIZABLE ? available : TRACKS_LENGTH;
    if (length !== undefined) bytes = toIndex(length, "Invalid DataView length");
    if (bytes > available) throwRangeError(`Invalid DataView length ${bytes}`);
    const view = new JsDataView(getPrototypeFromConstructor(new.target, DataViewPrototype), 0, 0, undefined, 0, 0);
    checkDataViewRange(buffer, offset, bytes);
    buffer_attach(view, buffer, offset | 0, bytes | 0);
    return view;
  },
);
$define(globalObject, { DataView: DataViewConstructor });

/** Gives the number of bytes from the offset on. */
function checkDataViewRange(buffer: JsArrayBuffer, offset: int, bytes: int): i32 {
  requireAttached(buffer, "DataView");
  const available = buffer.$byteLength - offset;
  if (available < 0) throwRangeError(`Start offset ${offset} is outside the bounds of the buffer`);
  if (bytes > available) throwRangeError(`Invalid DataView length ${bytes}`);
  return available;
}

const OUTSIDE_DATA_VIEW = "Offset is outside the bounds of the DataView";

/** @inline */
function thisDataView(receiver: unknown): JsDataView {
  if (!(receiver instanceof JsDataView)) throwTypeError("Receiver is not a DataView");
  return receiver;
}

/**
 * ToIndex. An index too large for any buffer gives one that is out of bounds.
 * @inline
 */
function dataViewIndex(offset: unknown): i32 {
  if (typeof offset === "number" && $likely((offset & MAX_BUFFER_BYTES) === offset)) return offset & MAX_BUFFER_BYTES;
  return $math("min", toIndex(offset, OUTSIDE_DATA_VIEW), MAX_BUFFER_BYTES) | 0;
}

/** @inline */
function dataViewAddress(view: JsDataView, index: i32, size: i32): i32 {
  if (index > ((view.$viewLength - size) | 0)) throwOutsideDataView(view);
  return (view.$viewData + index) | 0;
}

function throwOutsideDataView(view: JsDataView): never {
  validViewLength(view, "DataView access");
  throwRangeError(OUTSIDE_DATA_VIEW);
}

/** @inline */
function dataViewSource(receiver: unknown, offset: unknown, size: i32): i32 {
  return dataViewAddress(thisDataView(receiver), dataViewIndex(offset), size);
}

/**
 * The low 16 bits, swapped, and nothing above them.
 * @inline
 */
function swapTwoBytes(bits: number): i32 {
  return ((bits & 0xff) << 8) | ((bits >> 8) & 0xff);
}

/** @inline */
function swapFourBytes(bits: number): i32 {
  return (bits << 24) | ((bits & 0xff00) << 8) | ((bits >> 8) & 0xff00) | (bits >>> 24);
}

$define(DataViewPrototype, {
  get buffer(): JsObject {
    return thisDataView(this).$viewBuffer;
  },
  get byteLength(): i32 {
    return validViewLength(thisDataView(this), "get DataView.prototype.byteLength");
  },
  get byteOffset(): i32 {
    const view = thisDataView(this);
    validViewLength(view, "get DataView.prototype.byteOffset");
    return view.$viewOffset;
  },

  /** @inline */
  getInt8(offset: unknown): i32 {
    return $load("Int8", dataViewSource(this, offset, 1), 0);
  },
  /** @inline */
  setInt8(offset: unknown, value: unknown): void {
    const view = thisDataView(this);
    const index = dataViewIndex(offset);
    const number = toNumber(value);
    $store("Int8", dataViewAddress(view, index, 1), 0, number);
  },

  /** @inline */
  getUint8(offset: unknown): i32 {
    return $load("Uint8", dataViewSource(this, offset, 1), 0);
  },
  /** @inline */
  setUint8(offset: unknown, value: unknown): void {
    const view = thisDataView(this);
    const index = dataViewIndex(offset);
    const number = toNumber(value);
    $store("Uint8", dataViewAddress(view, index, 1), 0, number);
  },

  /** @inline */
  getInt16(offset: unknown, littleEndian?: unknown): i32 {
    const bits = $load("Int16", dataViewSource(this, offset, 2), 0);
    return littleEndian ? bits : (swapTwoBytes(bits) << 16) >> 16;
  },
  /** @inline */
  setInt16(offset: unknown, value: unknown, littleEndian?: unknown): void {
    const view = thisDataView(this);
    const index = dataViewIndex(offset);
    const number = toNumber(value);
    $store("Int16", dataViewAddress(view, index, 2), 0, littleEndian ? number : swapTwoBytes(number));
  },

  /** @inline */
  getUint16(offset: unknown, littleEndian?: unknown): i32 {
    const bits = $load("Uint16", dataViewSource(this, offset, 2), 0);
    return littleEndian ? bits : swapTwoBytes(bits);
  },
  /** @inline */
  setUint16(offset: unknown, value: unknown, littleEndian?: unknown): void {
    const view = thisDataView(this);
    const index = dataViewIndex(offset);
    const number = toNumber(value);
    $store("Uint16", dataViewAddress(view, index, 2), 0, littleEndian ? number : swapTwoBytes(number));
  },

  /** @inline */
  getInt32(offset: unknown, littleEndian?: unknown): i32 {
    const bits = $load("Int32", dataViewSource(this, offset, 4), 0);
    return littleEndian ? bits : swapFourBytes(bits);
  },
  /** @inline */
  setInt32(offset: unknown, value: unknown, littleEndian?: unknown): void {
    const view = thisDataView(this);
    const index = dataViewIndex(offset);
    const number = toNumber(value);
    $store("Int32", dataViewAddress(view, index, 4), 0, littleEndian ? number : swapFourBytes(number));
  },

  /** @inline */
  getUint32(offset: unknown, littleEndian?: unknown): u32 {
    const bits = $load("Uint32", dataViewSource(this, offset, 4), 0);
    return littleEndian ? bits : swapFourBytes(bits) >>> 0;
  },
  /** @inline */
  setUint32(offset: unknown, value: unknown, littleEndian?: unknown): void {
    const view = thisDataView(this);
    const index = dataViewIndex(offset);
    const number = toNumber(value);
    $store("Uint32", dataViewAddress(view, index, 4), 0, littleEndian ? number : swapFourBytes(number));
  },

  getFloat16(offset: unknown, littleEndian?: unknown): number {
    return buffer_load($kind("Float16Array"), dataViewSource(this, offset, 2), !!littleEndian) as number;
  },
  setFloat16(offset: unknown, value: unknown, littleEndian?: unknown): void {
    const view = thisDataView(this);
    const index = dataViewIndex(offset);
    const number = toNumber(value);
    buffer_store($kind("Float16Array"), dataViewAddress(view, index, 2), number, !!littleEndian);
  },

  /** @inline */
  getFloat32(offset: unknown, littleEndian?: unknown): number {
    const address = dataViewSource(this, offset, 4);
    return littleEndian ? $load("Float32", address, 0) : (buffer_load($kind("Float32Array"), address, false) as number);
  },
  /** @inline */
  setFloat32(offset: unknown, value: unknown, littleEndian?: unknown): void {
    const view = thisDataView(this);
    const index = dataViewIndex(offset);
    const number = toNumber(value);
    const address = dataViewAddress(view, index, 4);
    if (littleEndian) $store("Float32", address, 0, number);
    else buffer_store($kind("Float32Array"), address, number, false);
  },

  /** @inline */
  getFloat64(offset: unknown, littleEndian?: unknown): number {
    const address = dataViewSource(this, offset, 8);
    return littleEndian ? $load("Float64", address, 0) : (buffer_load($kind("Float64Array"), address, false) as number);
  },
  /** @inline */
  setFloat64(offset: unknown, value: unknown, littleEndian?: unknown): void {
    const view = thisDataView(this);
    const index = dataViewIndex(offset);
    const number = toNumber(value);
    const address = dataViewAddress(view, index, 8);
    if (littleEndian) $store("Float64", address, 0, number);
    else buffer_store($kind("Float64Array"), address, number, false);
  },

  getBigInt64(offset: unknown, littleEndian?: unknown): bigint {
    return buffer_load($kind("BigInt64Array"), dataViewSource(this, offset, 8), !!littleEndian) as bigint;
  },
  setBigInt64(offset: unknown, value: unknown, littleEndian?: unknown): void {
    const view = thisDataView(this);
    const index = dataViewIndex(offset);
    const number = toBigInt(value);
    buffer_store($kind("BigInt64Array"), dataViewAddress(view, index, 8), number, !!littleEndian);
  },

  getBigUint64(offset: unknown, littleEndian?: unknown): bigint {
    return buffer_load($kind("BigUint64Array"), dataViewSource(this, offset, 8), !!littleEndian) as bigint;
  },
  setBigUint64(offset: unknown, value: unknown, littleEndian?: unknown): void {
    const view = thisDataView(this);
    const index = dataViewIndex(offset);
    const number = toBigInt(value);
    buffer_store($kind("BigUint64Array"), dataViewAddress(view, index, 8), number, !!littleEndian);
  },

  [symbolToStringTag]: $readonly("DataView"),
});
