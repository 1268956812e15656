// `node:events`: `EventEmitter`, and the helpers that take either an emitter or an `EventTarget`.

import { EventEmitter, captureRejectionSymbol, defaults, errorMonitor, requireCount } from "./internal/emitter.ts";
import type { Listener, Name } from "./internal/emitter.ts";
import { AbortError, requireFunction, requireSignal, whenAborted } from "./internal/errors.ts";
import { iterateEvents, listen, type Source } from "./internal/listen.ts";

export function once(source: Source, name: Name, options: { signal?: Signal } = {}): Promise<unknown[]> {
  return new Promise((resolve, reject) => {
    const { signal } = options;
    requireSignal(signal, "options.signal");
    if (signal?.aborted) throw new AbortError(signal);
    const stops: (() => void)[] = [];
    const settle = <T>(how: (outcome: T) => void, outcome: T): void => {
      stops.forEach((stop) => stop());
      how(outcome);
    };
    stops.push(listen(source, name, (...args) => settle(resolve, args)));
    if (name !== "error" && "on" in source) stops.push(listen(source, "error", (error) => settle(reject, error)));
    stops.push(whenAborted(signal, () => settle(reject, new AbortError(signal))));
  });
}

export function on(source: Source, name: Name, options = {}): AsyncIterableIterator<unknown[]> {
  return iterateEvents(source, name, options, (args) => args);
}

export function getEventListeners(source: Source, name: Name): Listener[] {
  if ("listeners" in source) return source.listeners(name);
  const list = source[$listListeners];
  return list
    ? list.call(source, name as string)
    : $invalidArgument("emitter", "an instance of EventEmitter or EventTarget", source);
}

export function listenerCount(source: Source, name: Name): number {
  return getEventListeners(source, name).length;
}

export function getMaxListeners(source: Source): number {
  return (source as EventEmitter)._maxListeners ?? defaults.maxListeners;
}

export function setMaxListeners(count: number = defaults.maxListeners, ...sources: Source[]): void {
  requireCount(count, "setMaxListeners");
  if (sources.length === 0) defaults.maxListeners = count;
  for (const source of sources) (source as EventEmitter)._maxListeners = count;
}

export function addAbortListener(signal: Signal, listener: () => void): Disposable {
  requireSignal(signal ?? null, "signal");
  requireFunction(listener, "listener");
  if (signal.aborted) queueMicrotask(listener);
  return { [Symbol.dispose]: whenAborted(signal, listener) };
}

export const { maxListeners: defaultMaxListeners, captureRejections } = defaults;
export { EventEmitter, captureRejectionSymbol, errorMonitor };

$defineProperty(EventEmitter, "defaultMaxListeners", {
  enumerable: true,
  get: () => defaults.maxListeners,
  set(count) {
    defaults.maxListeners = requireCount(count, "defaultMaxListeners");
  },
});
$defineProperty(EventEmitter, "captureRejections", {
  enumerable: true,
  get: () => defaults.captureRejections,
  set(flag) {
    defaults.captureRejections = flag;
  },
});

export default $assign(EventEmitter, {
  EventEmitter,
  addAbortListener,
  captureRejectionSymbol,
  errorMonitor,
  getEventListeners,
  getMaxListeners,
  listenerCount,
  on,
  once,
  setMaxListeners,
});
