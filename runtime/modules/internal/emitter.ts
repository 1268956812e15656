// `EventEmitter`. Its methods are enumerable and work on any object, since packages copy them as a mix-in.

import { coded, requireFunction } from "./errors.ts";

export type Name = string | symbol;
export type Listener = ((...args: any[]) => unknown) & { listener?: Listener };
/** A list is replaced and never changed, so `emit` can walk one while listeners come and go. */
type Entry = Listener | (Listener[] & { warned?: boolean });

export interface EventEmitter {
  _events: object | undefined;
  _eventsCount: number;
  _maxListeners: number | undefined;
  _capturesRejections?: boolean;
  setMaxListeners(count: number): this;
  getMaxListeners(): number;
  emit(name: Name, ...args: unknown[]): boolean;
  addListener(name: Name, listener: Listener): this;
  on(name: Name, listener: Listener): this;
  prependListener(name: Name, listener: Listener): this;
  once(name: Name, listener: Listener): this;
  prependOnceListener(name: Name, listener: Listener): this;
  removeListener(name: Name, listener: Listener): this;
  off(name: Name, listener: Listener): this;
  removeAllListeners(name?: Name): this;
  listeners(name: Name): Listener[];
  rawListeners(name: Name): Listener[];
  listenerCount(name: Name, listener?: Listener): number;
  eventNames(): Name[];
}

export interface EmitterOptions {
  captureRejections?: boolean;
}

export const errorMonitor: unique symbol = Symbol("events.errorMonitor");
export const captureRejectionSymbol: unique symbol = Symbol.for("nodejs.rejection");

export const defaults = { maxListeners: 10, captureRejections: false };

export function initialiseEmitter(emitter: EventEmitter, options?: EmitterOptions): void {
  if (emitter._events === undefined || emitter._events === Object.getPrototypeOf(emitter)._events) reset(emitter);
  emitter._maxListeners ||= undefined;
  if (options?.captureRejections || defaults.captureRejections) emitter._capturesRejections = true;
}

export const EventEmitter = function EventEmitter(this: EventEmitter, options?: EmitterOptions): void {
  initialiseEmitter(this, options);
} as unknown as { new (options?: EmitterOptions): EventEmitter; prototype: EventEmitter };

export function requireCount(count: unknown, name: string): number {
  if (typeof count !== "number") $invalidArgument(name, "of type number", count);
  if (!(count >= 0)) $outOfRange(name, ">= 0", count);
  return count;
}

function reset(emitter: EventEmitter): void {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

function entryOf(emitter: EventEmitter, name: Name): Entry | undefined {
  return emitter._events && ($tableEntry(emitter._events, name) as Entry | undefined);
}

function listOf(emitter: EventEmitter, name: Name): Listener[] {
  const entry = entryOf(emitter, name);
  return typeof entry === "function" ? [entry] : (entry?.slice() ?? []);
}

/** Gives the list back. */
function store(emitter: EventEmitter, name: Name, list: Listener[] & { warned?: boolean }): typeof list {
  if (emitter._events === undefined) reset(emitter);
  const old = entryOf(emitter, name);
  if (typeof old === "object" && old.warned) list.warned = true;
  emitter._eventsCount += Number(list.length > 0) - Number(old !== undefined);
  $setTableEntry(emitter._events!, name, list.length > 1 ? list : list[0]);
  return list;
}

function add(emitter: EventEmitter, name: Name, listener: Listener, isFirst: boolean): EventEmitter {
  requireFunction(listener, "listener");
  if (entryOf(emitter, "newListener")) emitter.emit("newListener", name, listener.listener ?? listener);
  const others = listOf(emitter, name);
  const list = store(emitter, name, isFirst ? [listener, ...others] : [...others, listener]);
  const limit = emitter._maxListeners ?? defaults.maxListeners;
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    const message =
      `Possible EventEmitter memory leak detected. ${list.length} ${String(name)} listeners added to ` +
      `${$inspectFunction(emitter, { depth: -1 })}. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`;
    const details = { name: "MaxListenersExceededWarning", emitter, type: name, count: list.length };
    $warn($assign(new Error(message), details));
  }
  return emitter;
}

function onlyOnce(emitter: EventEmitter, name: Name, listener: Listener): Listener {
  requireFunction(listener, "listener");
  let hasFired = false;
  const wrapper: Listener = (...args) => {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(name, wrapper);
    return listener.apply(emitter, args);
  };
  wrapper.listener = listener;
  return wrapper;
}

function callListener(emitter: EventEmitter, listener: Listener, name: Name, args: unknown[]): void {
  const result = listener.apply(emitter, args) as PromiseLike<unknown> | undefined;
  if (!emitter._capturesRejections || typeof result?.then !== "function") return;
  result.then(undefined, (error) => $tick(() => reportRejection(emitter, error, name, args)));
}

function reportRejection(emitter: EventEmitter, error: unknown, name: Name, args: unknown[]): void {
  const handler = $tableEntry(emitter, captureRejectionSymbol);
  if (typeof handler === "function") return handler.call(emitter, error, name, ...args);
  // A listener for errors that rejects too would go round for ever.
  emitter._capturesRejections = false;
  try {
    emitter.emit("error", error);
  } finally {
    emitter._capturesRejections = true;
  }
}

function throwUnhandled(error: unknown): never {
  if (error instanceof Error) throw error;
  throw $assign(coded("ERR_UNHANDLED_ERROR", `Unhandled error. (${$inspectFunction(error)})`), {
    context: error,
  });
}

function addListener(this: EventEmitter, name: Name, listener: Listener): EventEmitter {
  return add(this, name, listener, false);
}

function removeListener(this: EventEmitter, name: Name, listener: Listener): EventEmitter {
  requireFunction(listener, "listener");
  const list = listOf(this, name);
  const index = list.findLastIndex((known) => known === listener || known.listener === listener);
  if (index < 0) return this;
  const [removed] = list.splice(index, 1);
  store(this, name, list);
  if (entryOf(this, "removeListener"))
    this.emit("removeListener", name, (list.length === 0 && removed.listener) || listener);
  return this;
}

const methods: EventEmitter = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,
  setMaxListeners(count) {
    this._maxListeners = requireCount(count, "setMaxListeners");
    return this;
  },
  getMaxListeners() {
    return this._maxListeners ?? defaults.maxListeners;
  },
  emit(name, ...args) {
    if (name === "error" && entryOf(this, errorMonitor)) this.emit(errorMonitor, ...args);
    const entry = entryOf(this, name);
    if (entry === undefined) return name === "error" && throwUnhandled(args[0]);
    if (typeof entry === "function") callListener(this, entry, name, args);
    else for (let i = 0; i < entry.length; i++) callListener(this, entry[i], name, args);
    return true;
  },
  addListener,
  on: addListener,
  prependListener(name, listener) {
    return add(this, name, listener, true);
  },
  once(name, listener) {
    this.on(name, onlyOnce(this, name, listener));
    return this;
  },
  prependOnceListener(name, listener) {
    this.prependListener(name, onlyOnce(this, name, listener));
    return this;
  },
  removeListener,
  off: removeListener,
  removeAllListeners(...given) {
    const names = given.length > 0 ? (given as Name[]) : methods.eventNames.call(this);
    const isWatched = entryOf(this, "removeListener") !== undefined;
    // Those who watch removals go last.
    names.sort((a, b) => Number(a === "removeListener") - Number(b === "removeListener"));
    for (const name of names) {
      if (isWatched) for (const listener of listOf(this, name).reverse()) this.removeListener(name, listener);
      if (!isWatched || given.length === 0) store(this, name, []);
    }
    return this;
  },
  listeners(name) {
    return listOf(this, name).map((known) => known.listener ?? known);
  },
  rawListeners(name) {
    return listOf(this, name);
  },
  listenerCount(name, listener) {
    if (listener) return listOf(this, name).filter((known) => known === listener || known.listener === listener).length;
    const entry = entryOf(this, name);
    return typeof entry === "function" ? 1 : (entry?.length ?? 0);
  },
  eventNames() {
    return this._events ? $tableKeys(this._events) : [];
  },
};
$assign(EventEmitter.prototype, methods);
