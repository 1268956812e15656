// `Duplex`, `Transform` and `PassThrough`.

import { callable } from "./callable.ts";
import { Readable, addReading, startReading } from "./readable.ts";
import { Life, begin, notImplemented, type Callback, type Options } from "./stream.ts";
import { addWriting, startWriting, withWriting } from "./writable.ts";

type Reply = (error?: unknown, data?: unknown) => void;

class DuplexMethods extends withWriting(Readable) {
  declare allowHalfOpen: boolean;
}

export type Duplex = DuplexMethods;
export const Duplex = callable(DuplexMethods, function Duplex(options?: Options): Duplex | void {
  if (!(this instanceof DuplexMethods)) return new (Duplex as any)(options);
  initialiseDuplex(this, options ?? {});
});

function initialiseDuplex(stream: Duplex, options: Options): void {
  const life = new Life(options);
  addReading(stream, life, options);
  addWriting(stream, life, options);
  stream.allowHalfOpen = options.allowHalfOpen !== false;
  if (options.readable === false) $assign(stream._readableState, { enabled: false, ended: true, endEmitted: true });
  if (options.writable === false) {
    $assign(stream._writableState, { enabled: false, ending: true, ended: true, finished: true });
  }
  begin(stream, options, () => {
    startReading(stream);
    startWriting(stream);
  });
}

class TransformMethods extends Duplex {
  /** The callback of a write that waits for the reader to catch up. */
  declare _heldWrite: Callback | undefined;
  declare _flush?: (callback: Reply) => void;

  _transform(_chunk: unknown, _encoding: string, _callback: Reply): void {
    throw notImplemented("_transform()");
  }

  override _write(chunk: unknown, encoding: string, callback: Callback): void {
    const reading = this._readableState;
    const before = reading.length;
    this._transform(chunk, encoding, (error, data) => {
      if (error) return callback(error);
      if (data !== undefined && data !== null) this.push(data);
      if (reading.ended) $tick(callback);
      else if (this._writableState.ended || reading.length === before || reading.length < reading.highWaterMark)
        callback();
      else this._heldWrite = callback;
    });
  }

  override _read(): void {
    const callback = this._heldWrite;
    this._heldWrite = undefined;
    callback?.();
  }

  override _final(callback?: Callback): void {
    const finish: Reply = (error, data) => {
      if (error) return callback ? callback(error) : void this.destroy(error);
      if (data !== undefined && data !== null) this.push(data);
      this.push(null);
      callback?.();
    };
    if (typeof this._flush === "function" && !this.destroyed) this._flush(finish);
    else finish();
  }
}

export type Transform = TransformMethods;
export const Transform = callable(TransformMethods, function Transform(options?: Options): Transform | void {
  if (!(this instanceof TransformMethods)) return new (Transform as any)(options);
  initialiseTransform(this, options ?? {});
});

function initialiseTransform(stream: Transform, options: Options): void {
  initialiseDuplex(stream, options);
  stream._readableState.sync = false;
  stream._heldWrite = undefined;
  if (typeof options.transform === "function") stream._transform = options.transform;
  if (typeof options.flush === "function") stream._flush = options.flush;
  // A stream with a `_final` of its own must still flush.
  const { _final: flush } = TransformMethods.prototype;
  stream.on("prefinish", () => stream._final !== flush && flush.call(stream));
}

class PassThroughMethods extends Transform {
  override _transform(chunk: unknown, _encoding: string, callback: Reply): void {
    callback(null, chunk);
  }
}

export const PassThrough = callable(PassThroughMethods, function PassThrough(options?: Options): Transform | void {
  if (!(this instanceof PassThroughMethods)) return new (PassThrough as any)(options);
  initialiseTransform(this, options ?? {});
});
