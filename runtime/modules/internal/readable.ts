// `Readable`: its methods, piping and iteration. `ReadableState` has the buffer.

import { callable } from "./callable.ts";
import type { Listener, Name } from "./emitter.ts";
import { finished } from "./finished.ts";
import { listen } from "./listen.ts";
import { AbortError } from "./errors.ts";
import { ReadableState } from "./readable-state.ts";
import { Life, LiveStream, begin, notImplemented, type Destination, type Options } from "./stream.ts";

export class ReadableMethods extends LiveStream {
  declare _readableState: ReadableState;

  get readable(): boolean {
    const state = this._readableState;
    return Boolean(state?.enabled) && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  }
  set readable(flag: boolean) {
    if (this._readableState) this._readableState.enabled = Boolean(flag);
  }
  get readableAborted(): boolean {
    const state = this._readableState;
    return state.enabled && Boolean(state.destroyed || state.errored) && !state.endEmitted;
  }
  get readableDidRead(): boolean {
    return this._readableState.dataEmitted;
  }
  get readableEncoding(): string | null {
    return this._readableState.encoding;
  }
  get readableEnded(): boolean {
    return this._readableState.endEmitted;
  }
  get readableFlowing(): boolean | null {
    return this._readableState.flowing;
  }
  get readableHighWaterMark(): number {
    return this._readableState.highWaterMark;
  }
  get readableLength(): number {
    return this._readableState.length;
  }
  get readableObjectMode(): boolean {
    return this._readableState.objectMode;
  }

  _read(_size: number): void {
    throw notImplemented("_read()");
  }

  read(size?: number): any {
    return this._readableState.read(size === undefined ? NaN : Number.parseInt(`${size}`, 10));
  }

  push(chunk: unknown, encoding?: string): boolean {
    return this._readableState.add(chunk, encoding, false);
  }

  unshift(chunk: unknown, encoding?: string): boolean {
    return this._readableState.add(chunk, encoding, true);
  }

  setEncoding(encoding: string): this {
    this._readableState.decodeAs(encoding);
    return this;
  }

  isPaused(): boolean {
    return this._readableState.paused || this._readableState.flowing === false;
  }

  pause(): this {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit("pause");
    }
    state.paused = true;
    return this;
  }

  resume(): this {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (!state.flowing) {
      state.flowing = !state.readableListening;
      state.resumeSoon();
    }
    state.paused = false;
    return this;
  }

  override on(name: Name, listener: Listener): this {
    super.on(name, listener);
    const state = this._readableState;
    if (name === "data") {
      state.readableListening = this.listenerCount("readable") > 0;
      if (state.flowing !== false) this.resume();
    } else if (name === "readable" && !state.endEmitted && !state.readableListening) {
      state.readableListening = state.needReadable = true;
      state.flowing = state.emittedReadable = false;
      if (state.length > 0) state.announceSoon();
      else if (!state.reading) $tick(() => this.read(0));
    }
    return this;
  }

  override addListener(name: Name, listener: Listener): this {
    return ReadableMethods.prototype.on.call(this, name, listener) as this;
  }

  override removeListener(name: Name, listener: Listener): this {
    super.removeListener(name, listener);
    if (name === "readable") $tick(() => this._readableState.reviewListeners());
    return this;
  }

  override off(name: Name, listener: Listener): this {
    return this.removeListener(name, listener);
  }

  override removeAllListeners(...given: [Name?]): this {
    super.removeAllListeners(...given);
    if (given[0] === "readable" || given[0] === undefined) $tick(() => this._readableState.reviewListeners());
    return this;
  }

  override pipe<T extends Destination>(destination: T, options?: { end?: boolean }): T {
    connect(this, destination, options?.end !== false && !destination._isStdio);
    return destination;
  }

  unpipe(destination?: Destination): this {
    const { pipes } = this._readableState;
    const index = destination ? pipes.indexOf(destination) : 0;
    if (index < 0 || pipes.length === 0) return this;
    const removed = pipes.splice(index, destination ? 1 : pipes.length);
    if (pipes.length === 0) this.pause();
    for (const each of removed) each.emit("unpipe", this);
    return this;
  }

  [Symbol.asyncIterator](): AsyncGenerator<any> {
    return iterate(this, true);
  }

  iterator(options?: { destroyOnReturn?: boolean }): AsyncGenerator<any> {
    return iterate(this, options?.destroyOnReturn !== false);
  }

  async toArray(): Promise<unknown[]> {
    const all = [];
    for await (const chunk of this) all.push(chunk);
    return all;
  }
}

export type Readable = ReadableMethods;
export const Readable = callable(ReadableMethods, function Readable(options?: Options): Readable | void {
  if (!(this instanceof ReadableMethods)) return new (Readable as any)(options);
  options ??= {};
  addReading(this, new Life(options), options);
  begin(this, options, () => startReading(this));
}) as typeof ReadableMethods & (new (options?: Options) => Readable);

export function addReading(stream: Readable, life: Life, options: Options): void {
  stream._readableState = new ReadableState(stream, life, options);
  if (typeof options.read === "function") stream._read = options.read;
}

export function startReading(stream: Readable): void {
  if (stream._readableState.needReadable) stream._readableState.fillSoon();
}

function connect(source: Readable, destination: Destination, passesEnd: boolean): void {
  const state = source._readableState;
  const { blockers } = state;
  const unpipe = (): void => void source.unpipe(destination);
  const end = passesEnd ? (): void => void destination.end() : unpipe;
  let isConnected = true;

  function block(): void {
    if (!isConnected) return;
    blockers.add(destination);
    source.pause();
  }

  function unblock(): void {
    blockers.delete(destination);
    if (blockers.size === 0 && source.listenerCount("data") > 0) source.resume();
  }

  function pass(chunk: unknown): void {
    try {
      if (destination.write(chunk) === false) block();
    } catch (error) {
      destination.destroy?.(error);
    }
  }

  function onError(error: unknown): void {
    unpipe();
    destination.removeListener("error", onError);
    if (destination.listenerCount("error") === 0) destination.emit("error", error);
  }

  function disconnect(from: Readable): void {
    if (from !== source || !isConnected) return;
    isConnected = false;
    stops.forEach((stop) => stop());
    source.removeListener("end", end);
    destination.removeListener("error", onError);
    if (blockers.has(destination)) unblock();
  }

  state.pipes.push(destination);
  if (state.endEmitted) $tick(end);
  else source.once("end", end);
  destination.prependListener("error", onError);
  const stops = [
    listen(destination, "unpipe", disconnect),
    listen(source, "data", pass),
    listen(destination, "drain", unblock),
    listen(destination, "close", unpipe),
    listen(destination, "finish", unpipe),
  ];
  destination.emit("pipe", source);
  if (destination.writableNeedDrain === true) block();
  else if (!state.flowing) source.resume();
}

async function* iterate(stream: Readable, destroysOnReturn: boolean): AsyncGenerator<any> {
  let wake = (): void => {};
  /** `null` once the stream has ended well. */
  let outcome: unknown;
  const stopReading = listen(stream, "readable", () => wake());
  const stopWatching = finished(stream, { writable: false }, (error) => {
    outcome = error ?? null;
    wake();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (outcome) throw outcome;
      else if (outcome === null) return;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } catch (error) {
    outcome = error;
    throw error;
  } finally {
    const isHalfOpen = outcome === null && stream._writableState?.finished === false;
    if ((outcome || destroysOnReturn) && !isHalfOpen && (outcome === undefined || stream._readableState.autoDestroy)) {
      stream.destroy(stream.readableEnded ? null : new AbortError());
    } else {
      stopReading();
      stopWatching();
    }
  }
}
