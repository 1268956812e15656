// What all streams share: the base class, and their life from construction to destruction.

import { callable } from "./callable.ts";
import { EventEmitter, initialiseEmitter, type EmitterOptions } from "./emitter.ts";
import { AbortError, coded, requireSignal, whenAborted } from "./errors.ts";
import { listen } from "./listen.ts";
import type { ReadableState } from "./readable-state.ts";
import type { WritableState } from "./writable-state.ts";

export type Callback = (error?: any) => void;

export interface Options extends EmitterOptions {
  objectMode?: boolean;
  readableObjectMode?: boolean;
  writableObjectMode?: boolean;
  highWaterMark?: number;
  readableHighWaterMark?: number;
  writableHighWaterMark?: number;
  encoding?: string;
  defaultEncoding?: string;
  decodeStrings?: boolean;
  emitClose?: boolean;
  autoDestroy?: boolean;
  allowHalfOpen?: boolean;
  readable?: boolean;
  writable?: boolean;
  signal?: Signal;
  construct?(this: any, callback: Callback): void;
  destroy?(this: any, error: any, callback: Callback): void;
  read?(this: any, size: number): void;
  write?(this: any, chunk: any, encoding: string, callback: Callback): void;
  writev?(this: any, chunks: { chunk: any; encoding: string }[], callback: Callback): void;
  final?(this: any, callback: Callback): void;
  transform?(this: any, chunk: any, encoding: string, callback: (error?: any, data?: unknown) => void): void;
  flush?(this: any, callback: (error?: any, data?: unknown) => void): void;
}

/** What a stream can be piped to. It may come from a package. */
export interface Destination extends EventEmitter {
  write(chunk: unknown): boolean;
  end(): unknown;
  destroy?(error?: unknown): unknown;
  writable?: boolean;
  writableNeedDrain?: boolean;
  _writableState?: WritableState;
  /** Standard output and standard error, which a pipe never ends. */
  _isStdio?: boolean;
}

/** Both sides of a duplex stream have the same one. */
export class Life {
  constructed = true;
  destroyed = false;
  closed = false;
  errored: unknown = null;
  errorEmitted = false;
  closeEmitted = false;
  emitClose: boolean;
  autoDestroy: boolean;
  /** What is left of a `destroy` that came during construction. */
  postponed: Callback | undefined;

  constructor(options: Options) {
    this.emitClose = options.emitClose !== false;
    this.autoDestroy = options.autoDestroy !== false;
  }
}

export const defaultMarks = { bytes: 65536, objects: 16 };

/** The base of `_readableState` and `_writableState`. Packages read these, so their fields have Node's names. */
export class Side {
  life: Life;
  objectMode: boolean;
  highWaterMark: number;
  defaultEncoding: string;
  length = 0;
  /** The stream's own `_read` or `_write` is running, so what it causes must wait for a tick. */
  sync = true;
  ended = false;
  /** False if this side was switched off. */
  enabled = true;

  constructor(life: Life, options: Options, ownMode?: boolean, ownMark?: number) {
    this.life = life;
    this.objectMode = Boolean(options.objectMode || ownMode);
    const mark = options.highWaterMark ?? ownMark ?? (this.objectMode ? defaultMarks.objects : defaultMarks.bytes);
    if (!Number.isInteger(mark) || mark < 0) $invalidValue("options.highWaterMark", mark);
    this.highWaterMark = mark;
    this.defaultEncoding = requireEncoding(options.defaultEncoding ?? "utf8");
  }

  get destroyed(): boolean {
    return this.life.destroyed;
  }
  get closed(): boolean {
    return this.life.closed;
  }
  get errored(): unknown {
    return this.life.errored;
  }
  get errorEmitted(): boolean {
    return this.life.errorEmitted;
  }
  get autoDestroy(): boolean {
    return this.life.autoDestroy;
  }
  get emitClose(): boolean {
    return this.life.emitClose;
  }
}

export function requireEncoding(name: string): string {
  if (!Buffer.isEncoding(name)) throw coded("ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`, TypeError);
  return name;
}

/** Throws unless the chunk is a view of bytes. */
export function asBuffer(chunk: unknown): Buffer {
  if (chunk instanceof Buffer) return chunk;
  if (ArrayBuffer.isView(chunk)) return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  return $invalidArgument("chunk", "of type string or an instance of Buffer, TypedArray, or DataView", chunk);
}

export function notImplemented(method: string): Error {
  return coded("ERR_METHOD_NOT_IMPLEMENTED", `The ${method} method is not implemented`);
}

export function calledTwice(): Error {
  return coded("ERR_MULTIPLE_CALLBACK", "Callback called multiple times");
}

class StreamMethods extends EventEmitter {
  /** For a stream that only emits `data` and `end`. */
  pipe<T extends Destination>(destination: T, options?: { end?: boolean }): T {
    const source = this as this & { pause?(): void; resume?(): void; readable?: boolean };
    const stop = (): void => stops.splice(0).forEach((stopOne) => stopOne());
    const finish = (last: () => unknown) => (): void => {
      stop();
      if (!destination._isStdio && options?.end !== false) last();
    };
    const fail = (emitter: EventEmitter) => (error: unknown) => {
      stop();
      if (emitter.listenerCount("error") === 0) emitter.emit("error", error);
    };
    const stops = [
      listen(source, "data", (chunk) => destination.writable && destination.write(chunk) === false && source.pause?.()),
      listen(destination, "drain", () => source.readable && source.resume?.()),
      listen(
        source,
        "end",
        finish(() => destination.end()),
      ),
      listen(
        source,
        "close",
        finish(() => destination.destroy?.()),
      ),
      listen(destination, "close", stop),
      listen(source, "error", fail(source)),
      listen(destination, "error", fail(destination)),
    ];
    destination.emit("pipe", source);
    return destination;
  }
}

export const Stream = callable(StreamMethods, function Stream(options?: EmitterOptions) {
  initialiseEmitter(this, options);
});

/** The methods that `Readable` and `Writable` have in common. */
export class LiveStream extends Stream {
  declare _readableState?: ReadableState;
  declare _writableState?: WritableState;

  _construct?(callback: Callback): void;

  get destroyed(): boolean {
    return lifeOf(this)?.destroyed ?? false;
  }
  set destroyed(flag: boolean) {
    if (lifeOf(this)) lifeOf(this).destroyed = flag;
  }
  get closed(): boolean {
    return lifeOf(this)?.closed ?? false;
  }
  get errored(): unknown {
    return lifeOf(this)?.errored ?? null;
  }

  destroy(error?: unknown, callback?: Callback): this {
    const life = lifeOf(this);
    if (life.destroyed) {
      callback?.();
      return this;
    }
    this._writableState?.abandonSoon();
    life.errored ||= error || null;
    life.destroyed = true;
    if (life.constructed) close(this, error, callback);
    else life.postponed = (earlier) => close(this, earlier || error, callback);
    return this;
  }

  _destroy(error: unknown, callback: Callback): void {
    callback(error);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (lifeOf(this).closeEmitted) return;
    const isDone = (this._readableState?.endEmitted ?? true) && (this._writableState?.finished ?? true);
    const abort = isDone ? null : new AbortError();
    await new Promise<void>((resolve, reject) => {
      this.on("error", (error) => error !== abort && reject(error));
      this.destroy(abort, () => $tick(resolve));
    });
  }
}

export function lifeOf(stream: LiveStream): Life {
  return (stream._readableState ?? stream._writableState)?.life as Life;
}

/** The last step of each constructor. `ready` runs after the stream's `_construct`, if it has one. */
export function begin(stream: LiveStream, options: Options, ready: () => void): void {
  initialiseEmitter(stream, options);
  if (typeof options.destroy === "function") stream._destroy = options.destroy;
  if (typeof options.construct === "function") stream._construct = options.construct;
  if (options.signal) addAbortSignal(options.signal, stream);
  if (typeof stream._construct !== "function") return;
  const life = lifeOf(stream);
  life.constructed = false;
  const finish = (error: unknown): void => {
    if (life.constructed) return fail(stream, error ?? calledTwice());
    life.constructed = true;
    if (life.destroyed) life.postponed?.(error);
    else if (error) fail(stream, error, true);
    else ready();
  };
  $tick(() =>
    attempt(
      (done) => stream._construct!(done),
      (error) => $tick(() => finish(error)),
    ),
  );
}

/** Runs a stream's own method, which may throw in place of calling back. */
export function attempt(method: (callback: Callback) => void, callback: Callback): void {
  try {
    method(callback);
  } catch (error) {
    callback(error);
  }
}

function close(stream: LiveStream, cause: unknown, callback?: Callback): void {
  const life = lifeOf(stream);
  let isDone = false;
  const finish = (error: unknown): void => {
    if (isDone) return;
    isDone = life.closed = true;
    life.errored ||= error || null;
    callback?.(error);
    $tick(() => {
      if (error) emitError(stream, life, error);
      life.closeEmitted = true;
      if (life.emitClose) stream.emit("close");
    });
  };
  attempt((done) => stream._destroy(cause || null, done), finish);
}

function emitError(stream: LiveStream, life: Life, error: unknown): void {
  if (life.errorEmitted) return;
  life.errorEmitted = true;
  stream.emit("error", error);
}

/** Destroys the stream, or only reports the error if it does not destroy itself. */
export function fail(stream: LiveStream, error: unknown, mustWait = false): void {
  const life = lifeOf(stream);
  if (life.destroyed) return;
  if (life.autoDestroy) return void stream.destroy(error);
  life.errored ||= error;
  if (mustWait) $tick(() => emitError(stream, life, error));
  else emitError(stream, life, error);
}

export function addAbortSignal<T extends LiveStream>(signal: Signal, stream: T): T {
  requireSignal(signal ?? null, "signal");
  const abort = (): void => void stream.destroy(new AbortError(signal));
  if (signal.aborted) abort();
  else stream.once("close", whenAborted(signal, abort));
  return stream;
}
