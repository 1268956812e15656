// The exports of `kernel/src/bytes`. The hole says that a text would be too long.
//
// An address keeps nothing alive, and any routine may collect. So routines pass views, and read an
// address only as they call the kernel.

/**
 * The sign of a comparison.
 * @reads
 */
declare function bytes_compare(left: i32, leftLength: i32, right: i32, rightLength: i32): i32;
/**
 * The nearest place of a part, which is not empty, at `from` or beyond it in that direction, or -1.
 * @reads
 */
declare function bytes_find(address: i32, length: i32, part: i32, partLength: i32, from: i32, forward: boolean): i32;
/** @reads */
declare function bytes_find_byte(address: i32, length: i32, byte: i32, from: i32, forward: boolean): i32;
/** Fills with a pattern that is not empty. */
declare function bytes_repeat(address: i32, length: i32, pattern: i32, patternLength: i32): void;
/** Reverses each group of 2, 4 or 8 bytes. */
declare function bytes_swap(address: i32, length: i32, size: i32): void;

/** @reads */
declare function bytes_are_ascii(address: i32, length: i32): boolean;
/** @reads */
declare function bytes_are_utf8(address: i32, length: i32): boolean;
/**
 * How many bytes at the end are a good start of a sequence, but not all of it.
 * @reads
 */
declare function bytes_utf8_unfinished(address: i32, length: i32): i32;
/** @pure */
declare function bytes_utf8_length(text: string): i32;
/** @pure */
declare function bytes_fit_latin1(text: string): boolean;

/** @reads */
declare function bytes_utf8_text(address: i32, length: i32): string | Hole;
/** @reads */
declare function bytes_latin1_text(address: i32, length: i32): string | Hole;
/**
 * Drops the top bit of each byte.
 * @reads
 */
declare function bytes_ascii_text(address: i32, length: i32): string | Hole;
/** @reads */
declare function bytes_windows_1252_text(address: i32, length: i32): string | Hole;
/**
 * Little-endian. It keeps lone surrogates, and drops an odd last byte.
 * @reads
 */
declare function bytes_utf16_text(address: i32, length: i32): string | Hole;

// These write as many whole characters as fit, and give the number of bytes.
declare function bytes_write_utf8(text: string, address: i32, room: i32): i32;
declare function bytes_write_latin1(text: string, address: i32, room: i32): i32;
declare function bytes_write_utf16(text: string, address: i32, room: i32): i32;
/** Stops at the first pair that is not two digits. */
declare function bytes_write_hex(text: string, address: i32, room: i32): i32;
/** Takes either alphabet, skips what is no digit, and stops at `=`. */
declare function bytes_write_base64(text: string, address: i32, room: i32): i32;
/** How many code units the latest `bytes_write_utf8` took. */
declare function bytes_utf8_units_read(): i32;

/** @pure */
declare function bytes_ascii_lower_case(text: string): string;
