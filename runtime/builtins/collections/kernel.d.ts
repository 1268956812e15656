// The exports of `kernel/src/table`. Keys compare by SameValueZero, and -0 is stored as 0.

/** @reads */
declare function table_new(): Cell;
/** @reads */
declare function table_new_weak(): Cell;
/** @reads */
declare function table_copy(table: Cell): Cell;
/** @reads */
declare function table_size(table: Cell): i32;
/** @reads */
declare function table_get(table: Cell, key: unknown): unknown;
/** @reads */
declare function table_has(table: Cell, key: unknown): boolean;
/** False if the table is as large as it can be. */
declare function table_set(table: Cell, key: unknown, value: unknown): boolean;
declare function table_delete(table: Cell, key: unknown): boolean;
declare function table_clear(table: Cell): void;

/**
 * The cursor of the first entry from `cursor` on, or -1. A walk starts at zero and adds one to go on.
 * The table may change in any way between its steps.
 * @reads
 */
declare function table_next(table: Cell, cursor: number): number;
/** @reads */
declare function table_key(table: Cell, cursor: number): unknown;
/** @reads */
declare function table_value(table: Cell, cursor: number): unknown;

/** @pure */
declare function weak_accepts(value: unknown): boolean;
/** @reads */
declare function weak_new(target: unknown): Cell;
/**
 * The hole once the target has been collected.
 * @reads
 */
declare function weak_target(cell: Cell): unknown;
