// The kernel's operations on buffers and their views. Ranges must be in bounds, and a value to be
// stored must be a BigInt for the two BigInt kinds and a Number for the others.

/**
 * Zeros that never move, or the hole if there is no room. The next poll then collects.
 * @reads
 */
declare function buffer_allocate(bytes: i32): Cell | Hole;
/**
 * The address of the first byte.
 * @reads
 */
declare function buffer_address(buffer: JsArrayBuffer): i32;
/** Makes a new view look at a buffer. `fixedLength` is in elements, or -1 to follow the buffer's length. */
declare function buffer_attach(view: BufferView, buffer: JsArrayBuffer, offset: i32, fixedLength: i32): void;
/** A typed array of the same kind and on the same buffer. */
declare function buffer_new_view(like: JsTypedArray, prototype: JsObject, offset: i32, length: i32): JsTypedArray;
/** It is false if there is no room, and the next poll then collects. */
declare function buffer_resize(buffer: JsArrayBuffer, bytes: i32): boolean;
declare function buffer_detach(buffer: JsArrayBuffer): void;
/** Between addresses. The ranges may overlap. */
declare function buffer_copy(to: i32, from: i32, bytes: i32): void;

/**
 * The base-two logarithm of an element's size.
 * @pure
 */
declare function inline_buffer_shift(kind: i32): i32;
/**
 * One element of a typed array's kind, at any address.
 * @reads
 */
declare function buffer_load(kind: i32, address: i32, littleEndian: boolean): number | bigint;
declare function buffer_store(kind: i32, address: i32, value: number | bigint, littleEndian: boolean): void;

/** Copies elements, converting between kinds. The ranges may overlap. */
declare function buffer_copy_elements(
  target: JsTypedArray,
  at: i32,
  source: JsTypedArray,
  start: i32,
  count: i32,
): void;
/** Copies up to `count` dense elements, for as long as they are Numbers that fit in the target, and says how many. */
declare function buffer_copy_numbers(target: JsTypedArray, at: i32, source: JsObject, count: i32): i32;
declare function buffer_fill(array: JsTypedArray, value: number | bigint, start: i32, end: i32): void;
declare function buffer_reverse(array: JsTypedArray): void;
/** In numeric order, with `-0` before `0` and NaN last. */
declare function buffer_sort(array: JsTypedArray): void;
/**
 * The value may be anything, and the range is clipped to the length.
 * @reads
 */
declare function buffer_index_of(array: JsTypedArray, value: unknown, start: i32, end: i32, findsNaN: boolean): i32;

/**
 * Bytes in one of the `ENCODING_…`s, or the hole if that is too long.
 * @reads
 */
declare function buffer_encode(bytes: JsTypedArray, encoding: i32, padded: boolean): string | Hole;
/**
 * Decodes as much as fits. It gives the numbers of code units read and of bytes written, or the hole at
 * a fault in the text, having written what came before. `lastChunk` is one of the `LAST_CHUNK_…`s.
 */
declare function buffer_decode(target: JsTypedArray, text: string, encoding: i32, lastChunk: i32): i32[] | Hole;
