// The routines that the compiler calls by name. `contract.check.ts` makes `tsc` hold them to this.
// Those that only the frontend's own lowering needs (classes, spread, modules) are in `language/`.

interface Contract {
  /** Runs `$program()` and then the jobs, reports an uncaught exception, and exits. */
  main(): void;

  // Operators, for any operands. On operands that are proven Numbers (or, for `+` and the comparisons,
  // both proven strings) the same operator is compiled in place, and calls none of these but `concat`.
  // An arithmetic routine boxes an integer result with `$compact`.
  add(left: unknown, right: unknown): number | string | bigint;
  /** For operands that are no objects, symbols or BigInts. */
  addPlain(left: unknown, right: unknown): number | string;
  /** Throws `RangeError` if the result is too long. */
  concat(left: string, right: string): string;
  subtract(left: unknown, right: unknown): number | bigint;
  multiply(left: unknown, right: unknown): number | bigint;
  divide(left: unknown, right: unknown): number | bigint;
  remainder(left: unknown, right: unknown): number | bigint;
  exponentiate(left: unknown, right: unknown): number | bigint;
  bitAnd(left: unknown, right: unknown): i32 | bigint;
  bitOr(left: unknown, right: unknown): i32 | bigint;
  bitXor(left: unknown, right: unknown): i32 | bigint;
  shiftLeft(left: unknown, right: unknown): i32 | bigint;
  shiftRight(left: unknown, right: unknown): i32 | bigint;
  shiftRightUnsigned(left: unknown, right: unknown): u32;
  negate(value: unknown): number | bigint;
  bitNot(value: unknown): i32 | bigint;
  increment(value: unknown): number | bigint;
  decrement(value: unknown): number | bigint;
  less(left: unknown, right: unknown): boolean;
  lessOrEqual(left: unknown, right: unknown): boolean;
  greater(left: unknown, right: unknown): boolean;
  greaterOrEqual(left: unknown, right: unknown): boolean;
  looseEqual(left: unknown, right: unknown): boolean;
  instanceOf(value: unknown, constructor: unknown): boolean;
  typeOf(value: unknown): string;
  // A direct call of one of these four becomes the operation of that name, which folds when it can.
  toNumber(value: unknown): number;
  toNumeric(value: unknown): number | bigint;
  toString(value: unknown): string;
  toPropertyKey(value: unknown): Key;
  numberToString(value: number): string;
  primitiveToString(value: unknown): string;

  // Properties. `key` is the address of a static interned string or symbol; `cache` is the site's.
  getNamed(receiver: unknown, key: i32, cache: i32): unknown;
  setNamed(receiver: unknown, key: i32, cache: i32, value: unknown): void;
  setNamedSloppy(receiver: unknown, key: i32, cache: i32, value: unknown): void;
  /** CreateDataPropertyOrThrow or, for a private name, PrivateFieldAdd. */
  defineNamed(object: JsObject, key: i32, cache: i32, value: unknown): void;
  getKeyed(receiver: unknown, key: unknown): unknown;
  setKeyed(receiver: unknown, key: unknown, value: unknown): void;
  setKeyedSloppy(receiver: unknown, key: unknown, value: unknown): void;
  getGlobal(key: i32, cache: i32, required: boolean): unknown;
  /** As `defineNamed`, for any key. */
  createDataProperty(object: JsObject, key: Key, value: unknown): void;
  /** Defines a data property, or throws. `attributes` are `aotc_layout::object::attributes`. */
  defineData(object: JsObject, key: Key, value: unknown, attributes: i32): void;
  /** Defines an accessor, or throws. The hole leaves that half as it is. */
  defineAccessor(object: JsObject, key: Key, get: unknown, set: unknown, attributes: i32): void;
  /** The `in` operator, private names included. */
  hasIn(key: unknown, object: unknown): boolean;
  /** The `delete` operator. */
  deleteKeyed(receiver: unknown, key: unknown, strict: boolean): boolean;
  /** CopyDataProperties. */
  copyDataProperties(target: JsObject, source: unknown, excluded: Key[] | undefined): void;
  /** Makes the value of a large literal from its JSON text. */
  jsonParse(text: string): unknown;
  /** The keys for `for…in`. The list may be shared, so nobody changes it. */
  forInKeys(value: unknown): string[];
  /** Whether `for…in` should still visit a key from that list. */
  forInHas(value: unknown, key: string): boolean;

  // Calls.
  /**
   * Throws unless `callee` is a constructor; `text` names it. For kind `Constructor` it gives an empty object
   * with the `instance_capacity` of `newTarget`; for the other kinds, `undefined`.
   */
  createThis(callee: unknown, newTarget: unknown, text: string): JsObject | undefined;
  throwNotCallable(text: string): never;
  throwUninitialized(name: string): never;
  throwStackOverflow(): never;
  throwTypeError(message: string): never;
  throwRangeError(message: string): never;
  throwReferenceError(message: string): never;
  throwSyntaxError(message: string): never;
  /** An unmapped `arguments`. `callee` is `undefined` in strict code and with non-simple parameters. */
  createArguments(values: unknown[], callee: JsFunction | undefined): JsObject;
  /** `slots[i]` is the slot of `environment` that argument `i` is mapped to, or -1. */
  createMappedArguments(values: unknown[], callee: JsFunction, environment: Cell, slots: i32[]): JsObject;
  /** `arguments[key]`, for an object that has not been made yet. It gives the hole if only the object can tell. */
  listedArgument(values: unknown[], key: unknown): unknown;
  /** Whether this method treats the list of arguments as it would treat `arguments`. */
  isOriginalApply(method: unknown): boolean;
  /** Whether spreading that list is the same as spreading `arguments`. */
  spreadsListAsArguments(): boolean;
  /** Each key, in order, has a function that reads the binding. */
  createNamespace(keys: string[], getters: JsFunction[]): JsObject;
  /** `program` is a static `BYTES` cell from `aotc_regexp::compile`. */
  regExpFromLiteral(source: string, flags: string, program: Cell): JsObject;

  // Synchronous iteration, for `for…of`, destructuring and spread. The caller keeps three things:
  // `iterator = iterateOpen(iterable)`, `next = iterateNext(iterator, iterable)`, and `index`, the number of
  // steps taken so far. A plain array needs no iterator: `iterator` is then the hole, and `next` the array.
  iterateOpen(iterable: unknown): JsObject | Hole;
  iterateNext(iterator: JsObject | Hole, iterable: unknown): unknown;
  /** The next value, or the hole at the end. */
  iterateStep(iterator: JsObject | Hole, next: unknown, index: int): unknown;
  /** IteratorClose for `break` or `return`. */
  iterateClose(iterator: JsObject | Hole, next: unknown, index: int): void;
  /** IteratorClose for an exception. It never throws; the caller rethrows. */
  iterateAbort(iterator: JsObject | Hole, next: unknown, index: int): void;
  /** Appends what is left. */
  iterateRest(list: unknown[], iterator: JsObject | Hole, next: unknown, index: int): void;
  /** Appends all of an iterable. */
  spreadInto(list: unknown[], iterable: unknown): void;
  /** All of an iterable, for a call that follows at once. It may be the iterable itself. */
  spreadArguments(iterable: unknown): unknown[];
  /** GetIterator, with a real iterator even for an array. The caller reads `next`. */
  getIterator(iterable: unknown): JsObject;
  /** The same for `async`, wrapping a synchronous iterator if need be. */
  getAsyncIterator(iterable: unknown): JsObject;

  // Coroutines: objects that start with the hidden slots of `aotc_layout::object::coroutine`.
  // After each `Suspend` but a generator's first, the code acts on the mode: it goes on, throws what was sent, or returns it.
  //
  // A generator binds its parameters, then does `Suspend(g, g)`. It yields by `Suspend(g, value)`. For `yield*` it
  // first sets the mode to 3, which says that the value is an iterator result already.
  generatorCreate(callee: JsFunction): JsObject;
  // An async function makes its coroutine first, awaits by `Suspend(c, awaitValue(c, value))`, and ends by returning
  // the result of one of the last two. All three give its promise.
  asyncFunctionCreate(): JsObject;
  awaitValue(coroutine: JsObject, value: unknown): unknown;
  asyncFunctionResolve(coroutine: JsObject, value: unknown): JsObject;
  asyncFunctionReject(coroutine: JsObject, error: unknown): JsObject;
  // An async generator starts as a generator does, and awaits as an async function does. To yield, it awaits the
  // value if it must, calls `asyncGeneratorYield` and suspends; in mode 2 it awaits what was sent. It ends by
  // returning or throwing. Whoever resumed it settles the request and goes on with the queue.
  asyncGeneratorCreate(callee: JsFunction): JsObject;
  asyncGeneratorYield(coroutine: JsObject, value: unknown): void;
  /** A promise that is already settled, or that follows the value. For `import()`. */
  promiseResolved(value: unknown): JsObject;
  /** Runs promise jobs until there are none. Throws the reason of a rejection that nobody handled. */
  runJobs(): void;
}
