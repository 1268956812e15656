// `Writable`. Its methods are a mix-in, since `Duplex` has them too. `WritableState` has the queue.

import { callable } from "./callable.ts";
import { coded } from "./errors.ts";
import { Life, LiveStream, begin, fail, notImplemented, requireEncoding } from "./stream.ts";
import type { Callback, Options } from "./stream.ts";
import { WritableState } from "./writable-state.ts";

export function withWriting<Base extends new (...args: any[]) => LiveStream>(base: Base) {
  return class extends base {
    declare _writableState: WritableState;

    get writable(): boolean {
      const state = this._writableState;
      return Boolean(state?.enabled) && !state.destroyed && !state.errored && !state.ending;
    }
    set writable(flag: boolean) {
      if (this._writableState) this._writableState.enabled = Boolean(flag);
    }
    get writableAborted(): boolean {
      const state = this._writableState;
      return state.enabled && Boolean(state.destroyed || state.errored) && !state.finished;
    }
    get writableCorked(): number {
      return this._writableState.corked;
    }
    get writableEnded(): boolean {
      return this._writableState.ending;
    }
    get writableFinished(): boolean {
      return this._writableState.finished;
    }
    get writableHighWaterMark(): number {
      return this._writableState.highWaterMark;
    }
    get writableLength(): number {
      return this._writableState.length;
    }
    get writableNeedDrain(): boolean {
      const state = this._writableState;
      return state.needDrain && !state.destroyed && !state.ending;
    }
    get writableObjectMode(): boolean {
      return this._writableState.objectMode;
    }

    _writev?(writes: { chunk: any; encoding: string }[], callback: Callback): void;
    _final?(callback: Callback): void;

    _write(chunk: any, encoding: string, callback: Callback): void {
      if (!this._writev) throw notImplemented("_write()");
      this._writev([{ chunk, encoding }], callback);
    }

    write(chunk: unknown, encoding?: string | Callback, callback?: Callback): boolean {
      if (typeof encoding === "function") return this._writableState.write(chunk, undefined, encoding) === true;
      return this._writableState.write(chunk, encoding, typeof callback === "function" ? callback : undefined) === true;
    }

    end(...args: any[]): this {
      const index = args.findIndex((argument) => typeof argument === "function");
      const [callback] = index < 0 ? [] : args.splice(index);
      const state = this._writableState;
      const outcome = args[0] === undefined || args[0] === null || state.write(args[0], args[1], undefined);
      state.end(outcome instanceof Error && outcome, callback);
      return this;
    }

    cork(): void {
      this._writableState.corked++;
    }

    uncork(): void {
      if (this._writableState.corked === 0) return;
      this._writableState.corked--;
      this._writableState.flush();
    }

    setDefaultEncoding(encoding: string): this {
      this._writableState.defaultEncoding = requireEncoding(encoding).toLowerCase();
      return this;
    }
  };
}

class WritableMethods extends withWriting(LiveStream) {
  override pipe(): any {
    fail(this, coded("ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable"));
  }
}

export type Writable = InstanceType<ReturnType<typeof withWriting<typeof LiveStream>>>;
export const Writable = callable(WritableMethods, function Writable(options?: Options): Writable | void {
  if (!(this instanceof Writable)) return new (Writable as any)(options);
  options ??= {};
  const stream = this as Writable;
  addWriting(stream, new Life(options), options);
  begin(stream, options, () => startWriting(stream));
}) as new (options?: Options) => Writable;

// A duplex stream is one too.
$defineProperty(Writable, Symbol.hasInstance, {
  value(this: Function, object: Writable | undefined): boolean {
    if (Function.prototype[Symbol.hasInstance].call(this, object)) return true;
    return this === Writable && object?._writableState instanceof WritableState;
  },
});

export function addWriting(stream: Writable, life: Life, options: Options): void {
  stream._writableState = new WritableState(stream, life, options);
  if (typeof options.write === "function") stream._write = options.write;
  if (typeof options.writev === "function") stream._writev = options.writev;
  if (typeof options.final === "function") stream._final = options.final;
}

export function startWriting(stream: Writable): void {
  stream._writableState.flush();
  stream._writableState.finishIfDone(false);
}
