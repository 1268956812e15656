// The kernel's object model, which does whatever runs no user code. Unless a function's comment says
// otherwise, it takes a proxy for an empty ordinary object.

// How an operation ended. See `Status` in `runtime/kernel/src/object/status.rs`.
const STATUS_DONE = 0;
const STATUS_CALL = 1;
const STATUS_PROXY = 2;
const STATUS_CONVERT_KEY = 3;
const STATUS_CONVERT_VALUE = 4;
const STATUS_OTHER_RECEIVER = 5;
const STATUS_NULLISH = 6;
const STATUS_MISSING_PRIVATE = 7;
const STATUS_DUPLICATE_PRIVATE = 8;
const STATUS_READ_ONLY = 9;
const STATUS_NO_SETTER = 10;
const STATUS_PRIMITIVE = 11;
const STATUS_NOT_EXTENSIBLE = 12;
const STATUS_NOT_CONFIGURABLE = 13;
const STATUS_TOO_MANY_ELEMENTS = 14;
/** A proxy's trap said no. The kernel never gives this one. */
const STATUS_REFUSED = 15;

/** The status of the last load that gave the hole. */
declare function inline_object_obstacle(): i32;
/** The getter, setter, proxy or array that the last status speaks of. It can be taken once. */
declare function inline_object_pending(): JsObject;

// These stop at a proxy. A load then gives the hole, and the others a status.
declare function inline_object_get_named(receiver: unknown, key: i32, cache: i32): unknown;
declare function inline_object_get_keyed(receiver: unknown, key: unknown): unknown;
declare function object_get(receiver: unknown, key: unknown): unknown;
declare function object_has(object: JsObject, key: Key): boolean | Hole;
declare function inline_object_set_named(receiver: unknown, key: i32, cache: i32, value: unknown): i32;
declare function inline_object_set_keyed(receiver: unknown, key: unknown, value: unknown): i32;
declare function object_set(object: JsObject, key: Key, value: unknown, receiver: unknown): i32;
declare function inline_object_define_named(object: JsObject, key: i32, cache: i32, value: unknown): i32;
declare function object_define(object: JsObject, key: Key, valueOrGetter: unknown, setter: unknown, flags: i32): i32;
/** @reads */
declare function object_inherits(object: JsObject, prototype: JsObject): boolean | Hole;
declare function object_for_in_keys(object: JsObject): string[] | Hole;
declare function object_copy(target: JsObject, source: JsObject, excluded: Key[] | undefined, assign: boolean): i32;
declare function object_take_attributes(object: JsObject, attributes: i32): boolean;

/** @pure */
declare function object_key_at(address: i32): string | symbol;
declare function object_peek(object: JsObject, constantKey: string | symbol): unknown;
declare function object_peek_constructor(object: JsObject): unknown;
declare function object_append(object: JsObject, constantKey: string | symbol, value: unknown, attributes: i32): void;
declare function object_attributes(object: JsObject, key: Key): i32;
declare function object_own_part(object: JsObject, key: Key, setter: boolean): unknown;
declare function object_delete(object: JsObject, key: Key): boolean;
/** @reads */
declare function object_is_extensible(object: JsObject): boolean;
declare function object_prevent_extensions(object: JsObject): void;
declare function object_set_prototype(object: JsObject, prototype: JsObject | null): i32;
/** Says that the object is about to be a prototype. */
declare function inline_object_watch(object: JsObject): void;
declare function object_own_keys(object: JsObject): (string | symbol)[];
declare function object_own_keys_of_type(object: JsObject, symbols: boolean): (string | symbol)[];
declare function object_named_keys(object: JsObject): (string | symbol)[];
declare function object_enumerable_keys(object: JsObject): string[];
declare function object_values(object: JsObject): unknown[] | Hole;
declare function object_entries(object: JsObject): unknown[] | Hole;
/** @reads */
declare function object_dense_list(object: JsObject, length: number): unknown[] | Hole;

/** @reads */
declare function function_has_instance(callable: JsObject, value: unknown): boolean | Hole;
declare function function_prototype(callable: JsObject): JsObject | Hole;
/** @reads */
declare function function_instance(newTarget: JsObject, prototype: JsObject): JsObject;
declare function function_initialize_bound(
  closure: JsFunction,
  name: string,
  length: unknown,
  key: symbol,
  target: JsFunction,
): void;
/** @reads */
declare function function_source(callable: JsFunction): string | Hole;
/** @pure */
declare function function_initial_name(callable: JsFunction): string;
/** @pure */
declare function function_is_strict(callable: JsFunction): boolean;
/** @pure */
declare function function_is_class(callable: JsFunction): boolean;

declare function arguments_new(values: unknown[], callee: JsFunction, strict: boolean, iterator: JsFunction): JsObject;
declare function arguments_map(object: JsObject, environment: Cell, slots: i32[]): JsObject;

declare function proxy_new(target: JsObject, handler: JsObject, closure: unknown): JsObject;
/** @reads */
declare function inline_proxy_target(proxy: JsObject): JsObject | null;
/** @reads */
declare function inline_proxy_handler(proxy: JsObject): JsObject | null;
declare function proxy_revoke(proxy: JsObject): void;

/** @pure */
declare function symbol_description(value: symbol): string | undefined;
/** @pure */
declare function symbol_is_private(value: symbol): boolean;
/** @pure */
declare function symbol_is_registered(value: symbol): boolean;
declare function symbol_registry_key(text: string): Cell;
declare function symbol_new_registered(key: Cell): symbol;

/** The bytes of machine stack that are left, for the few exports that recurse. */
declare function frame_stack_room(): i32;

/**
 * False if the program can make no BigInt. A branch on it folds when the program is linked.
 * @pure
 */
declare function inline_has_bigint(): boolean;
/**
 * False if only objects are ever thrown. A branch on it folds.
 * @pure
 */
declare function inline_throws_primitives(): boolean;
