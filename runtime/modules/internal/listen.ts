// Listening to an emitter or an `EventTarget` alike, and events as an asynchronous iterator.

import type { EventEmitter, Listener, Name } from "./emitter.ts";
import { AbortError, requireSignal, whenAborted } from "./errors.ts";
import { Queue } from "./queue.ts";

export type Source = EventEmitter | Target;

interface IterationOptions {
  signal?: Signal;
  /** The events that end the iteration. */
  close?: Name[];
  /** The source is paused while more events than this wait, and resumed below the low mark. */
  highWaterMark?: number;
  lowWaterMark?: number;
}

/** Gives the function that stops listening. */
export function listen(source: Source, name: Name, listener: Listener): () => void {
  if (typeof (source as EventEmitter)?.on === "function") {
    (source as EventEmitter).on(name, listener);
    return () => void (source as EventEmitter).removeListener(name, listener);
  }
  const target = source as Target;
  if (typeof target?.addEventListener !== "function")
    $invalidArgument("emitter", "an instance of EventEmitter", source);
  target.addEventListener(name as string, listener);
  return () => target.removeEventListener(name as string, listener);
}

export function iterateEvents<T>(
  source: Source,
  name: Name,
  { signal, close = [], highWaterMark = Infinity, lowWaterMark = 1 }: IterationOptions,
  pick: (args: any[]) => T,
): AsyncIterableIterator<T> {
  requireSignal(signal, "options.signal");
  if (signal?.aborted) throw new AbortError(signal);
  const flow = source as unknown as { pause(): void; resume(): void };
  const values = new Queue<T>();
  const takers = new Queue<PromiseWithResolvers<IteratorResult<T>>>();
  let failure: { error: unknown } | undefined;
  let isPaused = false;
  let isOver = false;

  function finish(): Promise<IteratorResult<T>> {
    stops.splice(0).forEach((stop) => stop());
    isOver = true;
    for (const taker of takers.drain()) taker.resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  }

  function fail(error: unknown): Promise<IteratorResult<T>> {
    if (takers.size > 0) takers.shift().reject(error);
    else failure = { error };
    return finish();
  }

  function give(...args: unknown[]): void {
    if (takers.size > 0) return takers.shift().resolve({ value: pick(args), done: false });
    values.push(pick(args));
    if (isPaused || values.size <= highWaterMark) return;
    isPaused = true;
    flow.pause();
  }

  function next(): Promise<IteratorResult<T>> {
    if (values.size > 0) {
      const value = values.shift();
      if (isPaused && !isOver && values.size < lowWaterMark) {
        isPaused = false;
        flow.resume();
      }
      return Promise.resolve({ value, done: false });
    }
    if (failure) {
      const { error } = failure;
      failure = undefined;
      return Promise.reject(error);
    }
    if (isOver) return finish();
    const taker = Promise.withResolvers<IteratorResult<T>>();
    takers.push(taker);
    return taker.promise;
  }

  const stops = [listen(source, name, give), ...close.map((event) => listen(source, event, finish))];
  if (name !== "error" && "on" in source) stops.push(listen(source, "error", fail));
  stops.push(whenAborted(signal, () => fail(new AbortError(signal))));
  return {
    next,
    return: finish,
    throw: fail,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
