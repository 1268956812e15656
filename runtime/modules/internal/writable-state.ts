// The writing side of a stream: one write at a time, a queue for the rest, and the steps from `end` to `finish`.

import { coded } from "./errors.ts";
import { Queue } from "./queue.ts";
import { Side, asBuffer, attempt, calledTwice, fail, requireEncoding } from "./stream.ts";
import type { Callback, Life, Options } from "./stream.ts";
import type { Writable } from "./writable.ts";

interface Write {
  chunk: any;
  encoding: string;
  callback: Callback | undefined;
}

function destroyedError(method: string): Error {
  return coded("ERR_STREAM_DESTROYED", `Cannot call ${method} after a stream was destroyed`);
}

export class WritableState extends Side {
  readonly #stream: Writable;
  readonly #waiting = new Queue<Write>();
  decodeStrings: boolean;
  corked = 0;
  writing = false;
  needDrain = false;
  ending = false;
  prefinished = false;
  finished = false;
  /** How many writes, and steps of finishing, have not been reported yet. */
  #pending = 0;
  #size = 0;
  #callback: Callback | undefined;
  #isFlushing = false;
  #isFinalising = false;
  #endCallbacks: Callback[] = [];
  /** Writes that succeed at once, and have the same callback, are reported in one tick. */
  #batch: { count: number; callback: Callback | undefined } | undefined;

  constructor(stream: Writable, life: Life, options: Options) {
    super(life, options, options.writableObjectMode, options.writableHighWaterMark);
    this.#stream = stream;
    this.decodeStrings = options.decodeStrings !== false;
  }

  getBuffer(): Write[] {
    return this.#waiting.toArray();
  }

  /** Says whether the stream wants more, or why it refuses. */
  write(chunk: any, given: string | undefined, callback: Callback | undefined): boolean | Error {
    const { life } = this;
    if (chunk === null) throw coded("ERR_STREAM_NULL_VALUES", "May not write null values to stream", TypeError);
    let encoding = given as string;
    if (!this.objectMode) {
      encoding = !given ? this.defaultEncoding : given === "buffer" ? given : requireEncoding(given);
      if (typeof chunk !== "string" || this.decodeStrings) {
        chunk = typeof chunk === "string" ? Buffer.from(chunk, encoding) : asBuffer(chunk);
        encoding = "buffer";
      }
    }
    if (this.ending || life.destroyed) {
      const error = this.ending ? coded("ERR_STREAM_WRITE_AFTER_END", "write after end") : destroyedError("write");
      if (callback) $tick(() => callback(error));
      fail(this.#stream, error, true);
      return error;
    }
    this.#pending++;
    this.length += this.#sizeOf(chunk);
    if (this.writing || this.corked > 0 || life.errored || !life.constructed) {
      this.#waiting.push({ chunk, encoding, callback });
    } else {
      this.#start(this.#sizeOf(chunk), callback);
      this.#stream._write(chunk, encoding, this.#onWritten);
      this.sync = false;
    }
    const hasRoom = this.length < this.highWaterMark || this.length === 0;
    this.needDrain ||= !hasRoom;
    return hasRoom && !life.errored && !life.destroyed;
  }

  #sizeOf(chunk: any): number {
    return this.objectMode ? 1 : chunk.length;
  }

  #start(size: number, callback: Callback | undefined): void {
    this.#size = size;
    this.#callback = callback;
    this.writing = this.sync = true;
  }

  readonly #onWritten = (error?: unknown): void => {
    if (!this.writing) return fail(this.#stream, calledTwice());
    const { sync } = this;
    const callback = this.#callback;
    this.writing = false;
    this.length -= this.#size;
    if (error) {
      this.life.errored ||= error;
      const report = (): void => {
        this.#pending--;
        callback?.(error);
        this.#abandon();
        fail(this.#stream, error);
      };
      return sync ? $tick(report) : report();
    }
    this.flush();
    if (!sync) return this.#report(1, callback);
    if (this.#batch && this.#batch.callback === callback) return void this.#batch.count++;
    if (!callback && !(this.needDrain && this.length === 0) && !this.life.destroyed) {
      this.#pending--;
      return this.finishIfDone(true);
    }
    const batch = (this.#batch = { count: 1, callback });
    $tick(() => {
      this.#batch = undefined;
      this.#report(batch.count, callback);
    });
  };

  #report(count: number, callback: Callback | undefined): void {
    if (this.needDrain && this.length === 0 && !this.ending && !this.life.destroyed) {
      this.needDrain = false;
      this.#stream.emit("drain");
    }
    for (; count > 0; count--) {
      this.#pending--;
      callback?.(null);
    }
    if (this.life.destroyed) this.#abandon();
    this.finishIfDone(true);
  }

  /** Starts the writes that wait, as far as they can go. */
  flush(): void {
    const waiting = this.#waiting;
    if (this.writing || this.corked > 0 || this.#isFlushing || this.life.destroyed || !this.life.constructed) return;
    this.#isFlushing = true;
    while (waiting.size > 0 && !this.writing && !this.life.errored) {
      if (waiting.size > 1 && this.#stream._writev) {
        const writes = waiting.drain();
        this.#pending -= writes.length - 1;
        const reportAll: Callback = (error) => writes.forEach((write) => write.callback?.(error));
        this.#start(this.length, writes.some((write) => write.callback) ? reportAll : undefined);
        this.#stream._writev(writes, this.#onWritten);
      } else {
        const { chunk, encoding, callback } = waiting.shift();
        this.#start(this.#sizeOf(chunk), callback);
        this.#stream._write(chunk, encoding, this.#onWritten);
      }
      this.sync = false;
    }
    this.#isFlushing = false;
  }

  abandonSoon(): void {
    if (this.#waiting.size > 0 || this.#endCallbacks.length > 0) $tick(() => this.#abandon());
  }

  /** Fails all that waits. */
  #abandon(): void {
    if (this.writing) return;
    for (const { chunk, callback } of this.#waiting.drain()) {
      this.length -= this.#sizeOf(chunk);
      callback?.(this.life.errored ?? destroyedError("write"));
    }
    for (const callback of this.#endCallbacks.splice(0)) callback(this.life.errored ?? destroyedError("end"));
  }

  /** `refusal` is why the last chunk could not be written. */
  end(refusal: unknown, callback: Callback | undefined): void {
    const { life } = this;
    if (this.corked > 0) {
      this.corked = 1;
      this.#stream.uncork();
    }
    if (!refusal && !this.ending && !life.errored && !life.destroyed) {
      this.ending = true;
      this.finishIfDone(true);
      this.ended = true;
    } else if (callback && this.finished) {
      refusal ||= coded("ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished");
    } else if (callback && life.destroyed) {
      refusal ||= destroyedError("end");
    }
    if (!callback) return;
    const error = refusal || life.errored;
    if (error || this.finished) $tick(() => callback(error));
    else this.#endCallbacks.push(callback);
  }

  #isDone(): boolean {
    const { life } = this;
    const isIdle = this.length === 0 && this.#waiting.size === 0 && !this.writing && life.constructed;
    return this.ending && isIdle && !this.finished && !life.destroyed && !life.errored && !life.closeEmitted;
  }

  finishIfDone(mustWait: boolean): void {
    if (!this.#isDone()) return;
    if (!this.prefinished && !this.#isFinalising) this.#finalise();
    if (this.#pending > 0) return;
    this.#pending++;
    const finish = (): void => (this.#isDone() ? this.#finish() : void this.#pending--);
    if (mustWait) $tick(finish);
    else finish();
  }

  #finalise(): void {
    const stream = this.#stream;
    const prefinish = (): void => {
      this.prefinished = true;
      stream.emit("prefinish");
    };
    if (typeof stream._final !== "function") return prefinish();
    let isAnswered = false;
    this.#isFinalising = this.sync = true;
    this.#pending++;
    attempt(
      (done) => stream._final!(done),
      (error) => {
        if (isAnswered) return fail(stream, error ?? calledTwice());
        isAnswered = true;
        this.#pending--;
        if (error) {
          for (const callback of this.#endCallbacks.splice(0)) callback(error);
          fail(stream, error, this.sync);
        } else if (this.#isDone()) {
          prefinish();
          this.#pending++;
          $tick(() => this.#finish());
        }
      },
    );
    this.sync = false;
  }

  #finish(): void {
    this.#pending--;
    this.finished = true;
    for (const callback of this.#endCallbacks.splice(0)) callback(null);
    this.#stream.emit("finish");
    if (this.life.autoDestroy && (this.#stream._readableState?.endEmitted ?? true)) this.#stream.destroy();
  }
}
