// The exports of the kernel's `host`, `value` and `string` modules.

/** Writes UTF-8, with U+FFFD for each lone surrogate. */
declare function host_write(descriptor: i32, text: string): void;
declare function host_exit(status: i32): never;
/** Milliseconds since 1970, with a fraction. */
declare function host_now(): number;
/** Milliseconds since some fixed moment. */
declare function host_monotonic(): number;

/** @pure */
declare function strict_equal(left: unknown, right: unknown): boolean;
/** @pure */
declare function same_value(left: unknown, right: unknown): boolean;
/** @pure */
declare function same_value_zero(left: unknown, right: unknown): boolean;

/**
 * The hole says that the result would be too long.
 * @pure
 */
declare function string_concat(left: string, right: string): string | Hole;
/** @pure */
declare function string_compare(left: string, right: string): i32;
/** @reads */
declare function symbol_new(description: string | undefined, isPrivate: boolean): symbol;
