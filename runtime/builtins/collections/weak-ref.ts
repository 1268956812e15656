// WeakRef and FinalizationRegistry.

/** @kind WeakRef */
declare class JsWeakRef extends Slots {
  $weakTarget: Cell;
  constructor(prototype: JsObject, target: Cell);
}

let keptObjects: Cell | undefined = undefined;

/** AddToKeptObjects. The job that lets them go cannot run before the present one has ended. */
function keepDuringJob(target: unknown): void {
  let kept = keptObjects;
  if (kept === undefined) {
    kept = table_new();
    keptObjects = kept;
    enqueueJob(clearKeptObjects);
  }
  storeEntry(kept, target, undefined);
}

const clearKeptObjects = $function("", function (): void {
  keptObjects = undefined;
});

const WeakRefPrototype = $object(ObjectPrototype);

const WeakRefConstructor = $constructor("WeakRef", 1, WeakRefPrototype, function (target: unknown): JsObject {
  if (new.target !== undefined && !weak_accepts(target)) throwTypeError("Invalid WeakRef constructor: invalid target");
  const prototype = collectionPrototype(new.target, WeakRefPrototype, "WeakRef");
  keepDuringJob(target);
  return new JsWeakRef(prototype, weak_new(target));
});

$define(WeakRefPrototype, {
  deref(): unknown {
    if (!(this instanceof JsWeakRef)) throwIncompatibleReceiver("WeakRef.prototype.deref", this);
    const target = weak_target(this.$weakTarget);
    if ($isHole(target)) return undefined;
    keepDuringJob(target);
    return target;
  },

  [symbolToStringTag]: $readonly("WeakRef"),
});

/**
 * The specification leaves it open when cleanup runs, if ever. Here a registry looks for dead targets,
 * in a job, at its first registration after each major collection. So it never holds the dead for long,
 * and the search costs no more than that collection did.
 * @kind FinalizationRegistry
 */
declare class JsFinalizationRegistry extends Slots {
  $cleanup: JsFunction;
  /** From each `Registration` to its held value. */
  $registrations: Cell;
  /** A weak table from each unregister token to the set of its registrations. */
  $tokens: Cell;
  /** From `newCollectionWitness`. */
  $collectionWitness: Cell;
  constructor(prototype: JsObject, cleanup: JsFunction, registrations: Cell, tokens: Cell, witness: Cell);
}

declare class Registration extends Slots {
  $weakTarget: Cell;
  /** The set of its token, if it has one. */
  $siblings: Cell | undefined;
  constructor(prototype: null, target: Cell, siblings: Cell | undefined);
}

/** A weak cell that the next major collection clears. */
function newCollectionWitness(): Cell {
  return weak_new($create(null));
}

function cleanUpRegistry(registry: JsFinalizationRegistry): void {
  const table = registry.$registrations;
  for (let cursor = table_next(table, 0); cursor >= 0; cursor = table_next(table, cursor + 1)) {
    const registration = table_key(table, cursor) as Registration;
    if (!$isHole(weak_target(registration.$weakTarget))) continue;
    const held = table_value(table, cursor);
    const siblings = registration.$siblings;
    table_delete(table, registration);
    if (siblings !== undefined) table_delete(siblings, registration);
    $call(registry.$cleanup, undefined, held);
  }
}

function thisRegistry(receiver: unknown, method: string): JsFinalizationRegistry {
  if (!(receiver instanceof JsFinalizationRegistry)) throwIncompatibleReceiver(method, receiver);
  return receiver;
}

function checkUnregisterToken(token: unknown): void {
  if (!weak_accepts(token)) throwTypeError(`Invalid unregisterToken ('${describe(token)}')`);
}

const FinalizationRegistryPrototype = $object(ObjectPrototype);

const FinalizationRegistryConstructor = $constructor(
  "FinalizationRegistry",
  1,
  FinalizationRegistryPrototype,
  function (cleanup: unknown): JsObject {
    if (!$isCallable(cleanup)) throwTypeError("FinalizationRegistry: cleanup must be callable");
    const prototype = collectionPrototype(new.target, FinalizationRegistryPrototype, "FinalizationRegistry");
    return new JsFinalizationRegistry(prototype, cleanup, table_new(), table_new_weak(), newCollectionWitness());
  },
);

$define(FinalizationRegistryPrototype, {
  register(target: unknown, held: unknown, token?: unknown): void {
    const registry = thisRegistry(this, "FinalizationRegistry.prototype.register");
    if (!weak_accepts(target)) throwTypeError("FinalizationRegistry.prototype.register: invalid target");
    if (target === held) throwTypeError("FinalizationRegistry.prototype.register: target and holdings must not be same");
    let siblings: Cell | undefined = undefined;
    if (token !== undefined) {
      checkUnregisterToken(token);
      siblings = entryOrInsert(registry.$tokens, token, table_new()) as Cell;
    }
    const registration = new Registration(null, weak_new(target), siblings);
    storeEntry(registry.$registrations, registration, held);
    if (siblings !== undefined) storeEntry(siblings, registration, undefined);
    if ($isHole(weak_target(registry.$collectionWitness))) {
      registry.$collectionWitness = newCollectionWitness();
      enqueueJob((): void => cleanUpRegistry(registry));
    }
  },

  unregister(token: unknown): boolean {
    const registry = thisRegistry(this, "FinalizationRegistry.prototype.unregister");
    checkUnregisterToken(token);
    if (!table_has(registry.$tokens, token)) return false;
    const siblings = table_get(registry.$tokens, token) as Cell;
    table_delete(registry.$tokens, token);
    for (let cursor = table_next(siblings, 0); cursor >= 0; cursor = table_next(siblings, cursor + 1)) {
      table_delete(registry.$registrations, table_key(siblings, cursor));
    }
    return table_size(siblings) > 0;
  },

  [symbolToStringTag]: $readonly("FinalizationRegistry"),
});

$define(globalObject, { WeakRef: WeakRefConstructor, FinalizationRegistry: FinalizationRegistryConstructor });
