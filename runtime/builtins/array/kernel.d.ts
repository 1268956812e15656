// The kernel's bulk operations on arrays. Unless it says otherwise, each needs `isDenseArray` to hold
// and its range to lie within the length.

/**
 * Whether all of a plain array's length lies within its capacity.
 * @reads
 */
declare function inline_array_is_dense(array: unknown[]): boolean;
/**
 * For any array. If so, it counts as plain for `$push` and for dropping, shifting, extending and replacing.
 * @reads
 */
declare function array_is_movable(array: unknown[]): boolean;
/**
 * A plain array of holes, with room for them unless it is huge.
 * @reads
 */
declare function array_with_holes(length: u32): unknown[] & JsObject;
/** Adds holes to the end of any plain array. */
declare function array_lengthen(array: unknown[], length: u32): void;
/** Removes the last element of a plain array, which must be dense and present. */
declare function inline_array_drop_last(array: unknown[]): void;
/** The array must not be empty. */
declare function array_shift(array: unknown[]): unknown;
/** @reads */
declare function array_slice(array: unknown[], start: u32, end: u32): unknown[] & JsObject;
/** Appends part of `source` to a list. Holes become `undefined` unless they are kept. */
declare function array_extend(list: unknown[], source: unknown[], start: u32, end: u32, keepHoles: boolean): void;
/** Puts `items` in the place of a range. */
declare function array_replace(array: unknown[], start: u32, end: u32, items: unknown[]): void;
declare function array_fill(array: unknown[], value: unknown, start: u32, end: u32): void;
declare function array_reverse(array: unknown[]): void;
/** @reads */
declare function array_index_of(array: unknown[], value: unknown, start: u32): i32;
/** @reads */
declare function array_includes(array: unknown[], value: unknown, start: u32): boolean;
/**
 * The hole if the result is too long, or an element is not a string, a Number or nullish.
 * @reads
 */
declare function array_join(array: unknown[], separator: string): string | Hole;
