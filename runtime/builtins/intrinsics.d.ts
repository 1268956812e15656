// The types and intrinsics that built-ins are written with. The frontend turns each `$name` into IR.
// No intrinsic checks its operands: a wrong type here corrupts memory.

// What `tsc` needs when it has no standard library.
interface Array<T> {
  readonly length: u32;
  [index: number]: T;
}
interface Boolean {}
interface CallableFunction {}
interface Function {}
interface IArguments {}
interface NewableFunction {}
interface Number {}
interface Object {}
interface RegExp {}
interface String {
  readonly length: i32;
}
declare const NaN: number;
declare const Infinity: number;

/** A Number that is a signed 32-bit integer. `tsc` cannot check this; the compiler trusts it. */
type i32 = number;
/** A Number that is an unsigned 32-bit integer. */
type u32 = number;
/** A Number that is a safe integer and not `-0`. */
type int = number;
type Primitive = undefined | null | boolean | number | string | symbol | bigint;
/** What ToPropertyKey gives, except that a Number is left as it is and stands for its string. */
type Key = string | symbol | number;

/** Any object. Reading or writing a property is JavaScript's own strict-mode operation. */
interface JsObject {
  [key: Key]: unknown;
}
declare const brand: unique symbol;
/** Anything callable. */
interface JsFunction extends JsObject {
  readonly [brand]: "function";
}
/** The absence of a value. It must never reach a program. */
interface Hole {
  readonly [brand]: "hole";
}
/** A cell that only the kernel understands. */
interface Cell {
  readonly [brand]: "cell";
}
/** The base of classes that declare hidden slots, such as `declare class JsDate extends Slots`. */
declare class Slots implements JsObject {
  [key: Key]: unknown;
}

// Static objects. These calls stand only at the top level, and are evaluated at build time.

/** A built-in object. `kind` is a name from `aotc_layout::cell::kind`. */
declare function $object(prototype: JsObject | null, kind?: string, ...hidden: Primitive[]): JsObject;
/** A built-in function. Its `length` is the number of its parameters unless given. */
declare function $function(name: string, code: (this: any, ...args: any[]) => unknown, length?: number): JsFunction;
/**
 * A built-in constructor, which reads `new.target` and returns its own result. This links it with
 * `prototype` both ways. It inherits from `parent`, or else from `FunctionPrototype`.
 */
declare function $constructor(
  name: string,
  length: number,
  prototype: JsObject | null,
  code: (this: any, ...args: any[]) => unknown,
  parent?: JsObject,
): JsFunction;
/**
 * Adds writable, configurable, non-enumerable properties: methods, accessors and constants.
 * A computed key is a static symbol. A method's `length` is the number of its parameters, less a rest
 * parameter and optional (`x?`) ones, unless a `@length` tag says otherwise. A spread copies the values of
 * a static object.
 */
declare function $define(target: JsObject, properties: object & ThisType<unknown>): void;
interface ThisType<T> {}
/** Inside `$define`: neither writable nor configurable. */
declare function $frozen<T>(value: T): T;
/** Inside `$define`: configurable, but not writable. */
declare function $readonly<T>(value: T): T;
/** Inside `$define`: enumerable too. */
declare function $enumerable<T>(value: T): T;
/** Inside `$define`: an accessor with one function as both its getter and its setter. */
declare function $accessor(both: JsFunction): unknown;
declare function $symbol(description: string): symbol;
/** A key for state that may sit on any object and that no program can see. Reading a missing one throws. */
declare function $privateSymbol(description: string): symbol;

// Tests.

declare const $hole: Hole;
declare function $isHole(value: unknown): value is Hole;
declare function $isObject(value: unknown): value is JsObject;
declare function $isCallable(value: unknown): value is JsFunction;
declare function $isConstructor(value: unknown): boolean;
/** An array itself, not a proxy for one. */
declare function $isArray(value: unknown): value is unknown[] & JsObject;
/** An extensible array with a writable length, no named properties and `Array.prototype`. */
declare function $isPlainArray(value: unknown): value is unknown[] & JsObject;
/** Whether it is an object whose kind is `first`, or lies from `first` to `last`. */
declare function $hasKind(value: unknown, first: string, last?: string): boolean;
declare function $kindOf(object: JsObject): i32;
/** The number of a kind, as a constant. */
declare function $kind(name: string): i32;
/** Whether a static built-in object is wholly unchanged. */
declare function $isPristine(object: JsObject): boolean;
declare function $isIntact(fuse: "ArrayHoles" | "ArrayIteration" | "ArraySpecies"): boolean;
/** A hint. Optimised code leaves for the generic body when it is wrong, so it must almost never be. */
declare function $likely(condition: boolean): boolean;

// Calls.

/** Throws `TypeError` if `callee` is not callable. */
declare function $call(callee: unknown, receiver: unknown, ...args: unknown[]): unknown;
/** `args` is a dense array without holes. */
declare function $apply(callee: unknown, receiver: unknown, args: unknown[]): unknown;
/** Throws `TypeError` if `callee` is not a constructor. */
declare function $construct(callee: unknown, newTarget: unknown, ...args: unknown[]): JsObject;
declare function $constructWith(callee: unknown, newTarget: unknown, args: unknown[]): JsObject;
/** The running function. Not in routines. */
declare function $callee(): JsFunction;
/** How many arguments were passed. Not in routines. */
declare function $argumentCount(): i32;
/**
 * A closure with the name `""`. An arrow function or a plain function expression is such a closure
 * already, and no constructor; this makes one that is a constructor in the way of `$constructor`.
 */
declare function $constructorClosure(code: (this: any, ...args: any[]) => unknown): JsFunction;
/** Runs a coroutine to its next suspension or its end. Set its mode first. */
declare function $resume(coroutine: JsObject, sent: unknown): unknown;
/** Runs the program's modules. */
declare function $program(): void;
/**
 * An export of `runtime/modules/MODULE.ts`, which runs if it has not. If the program's text lacks the name, it gives
 * `otherwise`, or throws without one.
 */
declare function $coreExport(module: string, name: string, otherwise?: unknown): unknown;

// Objects, arrays and strings. An array literal makes an ordinary array, which serves as a list so long
// as it grows by `$push` and is read within its length. An object literal makes an ordinary object.

/** The prototype field. It runs no proxy trap. */
declare function $prototypeOf(object: JsObject): JsObject | null;
/** An empty ordinary object. */
declare function $create(prototype: JsObject | null): JsObject;
/** The dense element of any object, or the hole if the index is anything else. */
declare function $dense(object: JsObject | unknown[], index: int): unknown;
/** Appends to an extensible array with a writable length below 2^32 - 1. */
declare function $push<T>(array: T[], value: T): void;
/** Whether every index below the length has a dense element. */
declare function $hasNoHoles(array: unknown[]): boolean;
/** Appends the elements from `start` on of an array for which that holds. */
declare function $extend(list: unknown[], source: unknown[], start: int): void;
/** The index must lie within the string. */
declare function $charCodeAt(text: string, index: i32): i32;
/** `element` is a name such as `"Uint8"`. The address is `address + index * size`, and need not be aligned. */
declare function $load(element: string, address: i32, index: i32): number;
declare function $store(element: string, address: i32, index: i32, value: number): void;

// Numbers.

declare function $math(name: "abs" | "floor" | "ceil" | "trunc" | "sqrt" | "fround" | "clz32", x: number): number;
/** Truncates to the nearest int32. `NaN` gives zero. */
declare function $math(name: "saturate", x: number): i32;
declare function $math(name: "imul" | "min" | "max", x: number, y: number): number;
/** The same Number, boxed as an integer if it is one. Use it on results that are usually integers. */
declare function $compact(x: number): number;
