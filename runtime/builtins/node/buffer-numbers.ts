// The methods of `Buffer.prototype` that read and write numbers. Most have two spellings.

/**
 * The address of `size` bytes at an offset.
 * @inline
 */
function bufferPlace(receiver: unknown, offset: unknown, size: i32): i32 {
  const bytes = thisBuffer(receiver);
  const last: i32 = (bytes.$viewLength - size) | 0;
  const given = offset === undefined ? 0 : offset;
  if (typeof given !== "number" || (given & MAX_BUFFER_BYTES) !== given || given > last) throwBadOffset(given, last);
  return (bytes.$viewData + (given & MAX_BUFFER_BYTES)) | 0;
}

function throwBadOffset(offset: unknown, last: i32): never {
  const number = requireNumberArg(offset, "offset");
  if ($math("floor", number) !== number) throwOutOfRange("offset", "an integer", number);
  if (last < 0) throwBufferOutOfBounds();
  throwOutOfRange("offset", `>= 0 and <= ${last}`, number);
}

/**
 * Converts an integer that is to be written. NaN passes, and is written as zero.
 * @inline
 */
function writableInteger(value: unknown, min: number, max: number): number {
  const number = toNumber(value);
  if (number < min || number > max) throwOutOfRange("value", `>= ${min} and <= ${max}`, number);
  return number;
}

/**
 * Gives the offset after what it wrote, as all the writers do.
 * @inline
 */
function writeBits(receiver: unknown, offset: unknown, size: i32, bits: number): i32 {
  const address = bufferPlace(receiver, offset, size);
  if (size === 1) $store("Uint8", address, 0, bits);
  else if (size === 2) $store("Uint16", address, 0, bits);
  else $store("Int32", address, 0, bits);
  return offsetAfter(offset, size);
}

/** @inline */
function offsetAfter(offset: unknown, size: i32): i32 {
  return typeof offset === "number" ? (offset + size) | 0 : size;
}

function writeElement(
  receiver: unknown,
  offset: unknown,
  kind: i32,
  value: number | bigint,
  littleEndian: boolean,
): i32 {
  const size: i32 = 1 << inline_buffer_shift(kind);
  buffer_store(kind, bufferPlace(receiver, offset, size), value, littleEndian);
  return offsetAfter(offset, size);
}

function readBigInteger(receiver: unknown, offset: unknown, kind: i32, littleEndian: boolean): unknown {
  // Naming the constructor tells the linker that the program can hold a BigInt.
  return $call(BigIntConstructor, undefined, buffer_load(kind, bufferPlace(receiver, offset, 8), littleEndian));
}

function writableBigInteger(value: unknown, signed: boolean): bigint {
  const number = toNumeric(value);
  const isBig = inline_has_bigint() && typeof number === "bigint";
  if (number < (signed ? -(2 ** 63) : 0) || number >= (signed ? 2 ** 63 : 2 ** 64)) {
    throwOutOfRange("value", signed ? ">= -(2n ** 63n) and < 2n ** 63n" : ">= 0n and < 2n ** 64n", number);
  }
  if (!isBig) throwTypeError("Cannot mix BigInt and other types, use explicit conversions");
  return number as bigint;
}

function integerSize(byteLength: unknown): i32 {
  const size = requireNumberArg(byteLength, "byteLength");
  if ($math("floor", size) !== size) throwOutOfRange("byteLength", "an integer", size);
  if (size < 1 || size > 6) throwOutOfRange("byteLength", ">= 1 and <= 6", size);
  return size | 0;
}

function readSized(receiver: unknown, offset: unknown, length: unknown, signed: boolean, little: boolean): number {
  if (offset === undefined) requireNumberArg(offset, "offset");
  const size = integerSize(length);
  const address = bufferPlace(receiver, offset, size);
  let number: number = 0;
  for (let i: i32 = 0; i < size; i = (i + 1) | 0) {
    const byte = $load("Uint8", address, little ? (size - 1 - i) | 0 : i);
    number = number * 256 + (i === 0 && signed ? (byte << 24) >> 24 : byte);
  }
  return $compact(number);
}

function writeSized(
  receiver: unknown,
  value: unknown,
  offset: unknown,
  length: unknown,
  signed: boolean,
  little: boolean,
): i32 {
  const size = integerSize(length);
  const bits: i32 = (8 * size - (signed ? 1 : 0)) | 0;
  const limit = bits < 24 ? 1 << bits : (1 << (bits - 24)) * 0x1000000;
  const number = size > 4 ? toNumber(value) : writableInteger(value, signed ? -limit : 0, limit - 1);
  if (number < (signed ? -limit : 0) || number > limit - 1) {
    throwOutOfRange("value", `>= ${signed ? `-(2 ** ${bits})` : "0"} and < 2 ** ${bits}`, number);
  }
  const address = bufferPlace(receiver, offset, size);
  const high = $math("floor", number / 2 ** 32);
  for (let i: i32 = 0; i < size; i = (i + 1) | 0) {
    $store("Uint8", address, little ? i : (size - 1 - i) | 0, (i < 4 ? number : high) >> (8 * (i & 3)));
  }
  return offsetAfter(offset, size);
}

/** @inline */
const bufferReadUInt8 = $function("readUInt8", function (this: unknown, offset?: unknown): i32 {
  return $load("Uint8", bufferPlace(this, offset, 1), 0);
});
/** @inline */
const bufferWriteUInt8 = $function("writeUInt8", function (this: unknown, value: unknown, offset?: unknown): i32 {
  return writeBits(this, offset, 1, writableInteger(value, 0, 0xff));
});
/** @inline */
const bufferReadUInt16LE = $function("readUInt16LE", function (this: unknown, offset?: unknown): i32 {
  return $load("Uint16", bufferPlace(this, offset, 2), 0);
});
/** @inline */
const bufferWriteUInt16LE = $function("writeUInt16LE", function (this: unknown, value: unknown, offset?: unknown): i32 {
  return writeBits(this, offset, 2, writableInteger(value, 0, 0xffff));
});
/** @inline */
const bufferReadUInt16BE = $function("readUInt16BE", function (this: unknown, offset?: unknown): i32 {
  return swapTwoBytes($load("Uint16", bufferPlace(this, offset, 2), 0));
});
/** @inline */
const bufferWriteUInt16BE = $function("writeUInt16BE", function (this: unknown, value: unknown, offset?: unknown): i32 {
  return writeBits(this, offset, 2, swapTwoBytes(writableInteger(value, 0, 0xffff)));
});
/** @inline */
const bufferReadUInt32LE = $function("readUInt32LE", function (this: unknown, offset?: unknown): u32 {
  return $load("Uint32", bufferPlace(this, offset, 4), 0);
});
/** @inline */
const bufferWriteUInt32LE = $function("writeUInt32LE", function (this: unknown, value: unknown, offset?: unknown): i32 {
  return writeBits(this, offset, 4, writableInteger(value, 0, 0xffffffff));
});
/** @inline */
const bufferReadUInt32BE = $function("readUInt32BE", function (this: unknown, offset?: unknown): u32 {
  return swapFourBytes($load("Uint32", bufferPlace(this, offset, 4), 0)) >>> 0;
});
/** @inline */
const bufferWriteUInt32BE = $function("writeUInt32BE", function (this: unknown, value: unknown, offset?: unknown): i32 {
  return writeBits(this, offset, 4, swapFourBytes(writableInteger(value, 0, 0xffffffff)));
});
const bufferReadUIntLE = $function("readUIntLE", function (this: unknown, offset: unknown, length: unknown): number {
  return readSized(this, offset, length, false, true);
});
const bufferWriteUIntLE = $function(
  "writeUIntLE",
  function (this: unknown, value: unknown, offset: unknown, length: unknown): i32 {
    return writeSized(this, value, offset, length, false, true);
  },
);
const bufferReadBigUInt64LE = $function("readBigUInt64LE", function (this: unknown, offset?: unknown): unknown {
  return readBigInteger(this, offset, $kind("BigUint64Array"), true);
});
const bufferWriteBigUInt64LE = $function(
  "writeBigUInt64LE",
  function (this: unknown, value: unknown, offset?: unknown): i32 {
    return writeElement(this, offset, $kind("BigUint64Array"), writableBigInteger(value, false), true);
  },
);
const bufferReadUIntBE = $function("readUIntBE", function (this: unknown, offset: unknown, length: unknown): number {
  return readSized(this, offset, length, false, false);
});
const bufferWriteUIntBE = $function(
  "writeUIntBE",
  function (this: unknown, value: unknown, offset: unknown, length: unknown): i32 {
    return writeSized(this, value, offset, length, false, false);
  },
);
const bufferReadBigUInt64BE = $function("readBigUInt64BE", function (this: unknown, offset?: unknown): unknown {
  return readBigInteger(this, offset, $kind("BigUint64Array"), false);
});
const bufferWriteBigUInt64BE = $function(
  "writeBigUInt64BE",
  function (this: unknown, value: unknown, offset?: unknown): i32 {
    return writeElement(this, offset, $kind("BigUint64Array"), writableBigInteger(value, false), false);
  },
);

$define(BufferPrototype, {
  readUInt8: bufferReadUInt8,
  readUint8: bufferReadUInt8,
  writeUInt8: bufferWriteUInt8,
  writeUint8: bufferWriteUInt8,
  readUInt16LE: bufferReadUInt16LE,
  readUint16LE: bufferReadUInt16LE,
  writeUInt16LE: bufferWriteUInt16LE,
  writeUint16LE: bufferWriteUInt16LE,
  readUInt16BE: bufferReadUInt16BE,
  readUint16BE: bufferReadUInt16BE,
  writeUInt16BE: bufferWriteUInt16BE,
  writeUint16BE: bufferWriteUInt16BE,
  readUInt32LE: bufferReadUInt32LE,
  readUint32LE: bufferReadUInt32LE,
  writeUInt32LE: bufferWriteUInt32LE,
  writeUint32LE: bufferWriteUInt32LE,
  readUInt32BE: bufferReadUInt32BE,
  readUint32BE: bufferReadUInt32BE,
  writeUInt32BE: bufferWriteUInt32BE,
  writeUint32BE: bufferWriteUInt32BE,
  readUIntLE: bufferReadUIntLE,
  readUintLE: bufferReadUIntLE,
  writeUIntLE: bufferWriteUIntLE,
  writeUintLE: bufferWriteUIntLE,
  readBigUInt64LE: bufferReadBigUInt64LE,
  readBigUint64LE: bufferReadBigUInt64LE,
  writeBigUInt64LE: bufferWriteBigUInt64LE,
  writeBigUint64LE: bufferWriteBigUInt64LE,
  readUIntBE: bufferReadUIntBE,
  readUintBE: bufferReadUIntBE,
  writeUIntBE: bufferWriteUIntBE,
  writeUintBE: bufferWriteUIntBE,
  readBigUInt64BE: bufferReadBigUInt64BE,
  readBigUint64BE: bufferReadBigUInt64BE,
  writeBigUInt64BE: bufferWriteBigUInt64BE,
  writeBigUint64BE: bufferWriteBigUInt64BE,

  /** @inline */
  readInt8(offset?: unknown): i32 {
    return $load("Int8", bufferPlace(this, offset, 1), 0);
  },
  /** @inline */
  writeInt8(value: unknown, offset?: unknown): i32 {
    return writeBits(this, offset, 1, writableInteger(value, -0x80, 0x7f));
  },
  /** @inline */
  readInt16LE(offset?: unknown): i32 {
    return $load("Int16", bufferPlace(this, offset, 2), 0);
  },
  /** @inline */
  writeInt16LE(value: unknown, offset?: unknown): i32 {
    return writeBits(this, offset, 2, writableInteger(value, -0x8000, 0x7fff));
  },
  /** @inline */
  readInt16BE(offset?: unknown): i32 {
    return (swapTwoBytes($load("Int16", bufferPlace(this, offset, 2), 0)) << 16) >> 16;
  },
  /** @inline */
  writeInt16BE(value: unknown, offset?: unknown): i32 {
    return writeBits(this, offset, 2, swapTwoBytes(writableInteger(value, -0x8000, 0x7fff)));
  },
  /** @inline */
  readInt32LE(offset?: unknown): i32 {
    return $load("Int32", bufferPlace(this, offset, 4), 0);
  },
  /** @inline */
  writeInt32LE(value: unknown, offset?: unknown): i32 {
    return writeBits(this, offset, 4, writableInteger(value, -0x80000000, 0x7fffffff));
  },
  /** @inline */
  readInt32BE(offset?: unknown): i32 {
    return swapFourBytes($load("Int32", bufferPlace(this, offset, 4), 0));
  },
  /** @inline */
  writeInt32BE(value: unknown, offset?: unknown): i32 {
    return writeBits(this, offset, 4, swapFourBytes(writableInteger(value, -0x80000000, 0x7fffffff)));
  },
  readIntLE(offset: unknown, length: unknown): number {
    return readSized(this, offset, length, true, true);
  },
  writeIntLE(value: unknown, offset: unknown, length: unknown): i32 {
    return writeSized(this, value, offset, length, true, true);
  },
  readBigInt64LE(offset?: unknown): unknown {
    return readBigInteger(this, offset, $kind("BigInt64Array"), true);
  },
  writeBigInt64LE(value: unknown, offset?: unknown): i32 {
    return writeElement(this, offset, $kind("BigInt64Array"), writableBigInteger(value, true), true);
  },
  readIntBE(offset: unknown, length: unknown): number {
    return readSized(this, offset, length, true, false);
  },
  writeIntBE(value: unknown, offset: unknown, length: unknown): i32 {
    return writeSized(this, value, offset, length, true, false);
  },
  readBigInt64BE(offset?: unknown): unknown {
    return readBigInteger(this, offset, $kind("BigInt64Array"), false);
  },
  writeBigInt64BE(value: unknown, offset?: unknown): i32 {
    return writeElement(this, offset, $kind("BigInt64Array"), writableBigInteger(value, true), false);
  },
  /** @inline */
  readFloatLE(offset?: unknown): number {
    return $load("Float32", bufferPlace(this, offset, 4), 0);
  },
  /** @inline */
  readFloatBE(offset?: unknown): number {
    return buffer_load($kind("Float32Array"), bufferPlace(this, offset, 4), false) as number;
  },
  /** @inline */
  writeFloatLE(value: unknown, offset?: unknown): i32 {
    return writeElement(this, offset, $kind("Float32Array"), toNumber(value), true);
  },
  /** @inline */
  writeFloatBE(value: unknown, offset?: unknown): i32 {
    return writeElement(this, offset, $kind("Float32Array"), toNumber(value), false);
  },
  /** @inline */
  readDoubleLE(offset?: unknown): number {
    return $load("Float64", bufferPlace(this, offset, 8), 0);
  },
  /** @inline */
  readDoubleBE(offset?: unknown): number {
    return buffer_load($kind("Float64Array"), bufferPlace(this, offset, 8), false) as number;
  },
  /** @inline */
  writeDoubleLE(value: unknown, offset?: unknown): i32 {
    return writeElement(this, offset, $kind("Float64Array"), toNumber(value), true);
  },
  /** @inline */
  writeDoubleBE(value: unknown, offset?: unknown): i32 {
    return writeElement(this, offset, $kind("Float64Array"), toNumber(value), false);
  },
});
