// The reading side of a stream: its buffer, and when it asks for more and tells its readers.

import { coded } from "./errors.ts";
import { Queue } from "./queue.ts";
import type { Readable } from "./readable.ts";
import { Side, asBuffer, fail, type Destination, type Life, type Options } from "./stream.ts";

const MAX_MARK = 2 ** 30;

export class ReadableState extends Side {
  readonly #stream: Readable;
  chunks = new Queue<any>();
  pipes: Destination[] = [];
  /** The destinations that have asked for a pause. */
  blockers = new Set<Destination>();
  /** `null` until something consumes the stream. */
  flowing: boolean | null = null;
  paused = false;
  /** A call of `_read` has not been answered. */
  reading = false;
  needReadable = false;
  emittedReadable = false;
  readableListening = false;
  dataEmitted = false;
  endEmitted = false;
  decoder: StringDecoder | null = null;
  encoding: string | null = null;
  #isFilling = false;
  #isResuming = false;

  constructor(stream: Readable, life: Life, options: Options) {
    super(life, options, options.readableObjectMode, options.readableHighWaterMark);
    this.#stream = stream;
    if (options.encoding) this.decodeAs(options.encoding);
  }

  get buffer(): unknown[] {
    return this.chunks.toArray();
  }

  decodeAs(encoding: string): void {
    const decoder = (this.decoder = new $string_decoderModule.StringDecoder(encoding));
    this.encoding = decoder.encoding;
    const text = this.chunks
      .drain()
      .map((chunk) => decoder.write(chunk))
      .join("");
    if (text !== "") this.chunks.push(text);
    this.length = text.length;
  }

  /** `push`, or with `atFront`, `unshift`. Says whether the stream wants more. */
  add(chunk: any, encoding: string | undefined, atFront: boolean): boolean {
    if (chunk === null) {
      this.reading = false;
      this.#end();
      return false;
    }
    try {
      if (!this.objectMode && chunk !== undefined)
        chunk = this.#convert(chunk, encoding || this.defaultEncoding, atFront);
    } catch (error) {
      fail(this.#stream, error);
      return false;
    }
    if (!this.objectMode && !(chunk?.length > 0)) {
      if (!atFront) this.#skip();
    } else if (atFront && this.endEmitted) {
      fail(this.#stream, coded("ERR_STREAM_UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event"));
    } else if (!atFront && this.ended) {
      fail(this.#stream, coded("ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF"));
    } else if (this.life.destroyed || this.life.errored) {
      return false;
    } else if (atFront) {
      this.#store(chunk, true);
    } else {
      this.reading = false;
      const decoded = this.decoder && typeof chunk !== "string" ? this.decoder.write(chunk) : chunk;
      if (this.objectMode || decoded.length > 0) this.#store(decoded, false);
      else this.#skip();
    }
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  #convert(chunk: unknown, encoding: string, atFront: boolean): Buffer | string {
    if (typeof chunk !== "string") return asBuffer(chunk);
    if (encoding === this.encoding) return chunk;
    const bytes = Buffer.from(chunk, encoding);
    return atFront && this.encoding ? bytes.toString(this.encoding) : bytes;
  }

  #skip(): void {
    this.reading = false;
    this.fillSoon();
  }

  #store(chunk: any, atFront: boolean): void {
    if (this.flowing && this.length === 0 && !this.sync && this.#stream.listenerCount("data") > 0) {
      this.#emitData(chunk);
    } else {
      this.length += this.objectMode ? 1 : chunk.length;
      if (atFront) this.chunks.unshift(chunk);
      else this.chunks.push(chunk);
      if (this.needReadable) this.announceSoon();
    }
    this.fillSoon();
  }

  #emitData(chunk: unknown): void {
    if (this.blockers.size > 0) this.blockers.clear();
    this.dataEmitted = true;
    this.#stream.emit("data", chunk);
  }

  #end(): void {
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) {
      this.chunks.push(rest);
      this.length += this.objectMode ? 1 : rest.length;
    }
    this.ended = true;
    if (this.sync) return this.announceSoon();
    this.needReadable = false;
    this.emittedReadable = true;
    this.#announce();
  }

  /** Emits `readable` in the next tick. */
  announceSoon(): void {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    $tick(() => this.#announce());
  }

  #announce(): void {
    if (!this.life.destroyed && !this.life.errored && (this.length > 0 || this.ended)) {
      this.#stream.emit("readable");
      this.emittedReadable = false;
    }
    this.needReadable ||= !this.flowing && !this.ended && this.length <= this.highWaterMark;
    this.#flow();
  }

  #flow(): void {
    while (this.flowing && this.#stream.read() !== null);
  }

  /** Reads ahead, up to the mark, in the next tick. */
  fillSoon(): void {
    if (this.#isFilling || this.reading || !this.life.constructed) return;
    this.#isFilling = true;
    $tick(() => {
      while (
        !this.ended &&
        !this.reading &&
        (this.length < this.highWaterMark || (this.flowing && this.length === 0))
      ) {
        const before = this.length;
        this.#stream.read(0);
        if (this.length === before) break;
      }
      this.#isFilling = false;
    });
  }

  resumeSoon(): void {
    if (this.#isResuming) return;
    this.#isResuming = true;
    $tick(() => {
      if (!this.reading) this.#stream.read(0);
      this.#isResuming = false;
      this.#stream.emit("resume");
      this.#flow();
      if (this.flowing && !this.reading) this.#stream.read(0);
    });
  }

  /** Sets the mode from the listeners that are left. */
  reviewListeners(): void {
    this.readableListening = this.#stream.listenerCount("readable") > 0;
    if (this.#isResuming && !this.paused) this.flowing = true;
    else if (this.#stream.listenerCount("data") > 0) this.#stream.resume();
    else if (!this.readableListening) this.flowing = null;
  }

  /** `wanted` is `NaN` for whatever there is. */
  read(wanted: number): unknown {
    const { life } = this;
    if (wanted > MAX_MARK) $outOfRange("size", "<= 1GiB", wanted);
    if (wanted > this.highWaterMark) this.highWaterMark = 2 ** (32 - Math.clz32(wanted - 1));
    if (wanted !== 0) this.emittedReadable = false;
    if (wanted === 0 && this.needReadable && (this.ended || this.length >= Math.max(this.highWaterMark, 1))) {
      if (this.length === 0) this.#finishSoon();
      else this.announceSoon();
      return null;
    }
    if (this.ended && this.length === 0) {
      this.#finishSoon();
      return null;
    }
    let count = this.#available(wanted);
    const isLow = this.needReadable || this.length === 0 || this.length - count < this.highWaterMark;
    if (isLow && !this.ended && !this.reading && life.constructed && !life.destroyed && !life.errored) {
      this.#askSource();
      if (!this.reading) count = this.#available(wanted);
    }
    const chunk = count > 0 ? this.#take(count) : null;
    if (chunk === null) this.needReadable ||= this.length <= this.highWaterMark;
    else this.length -= count;
    if (this.length === 0 && !this.ended) this.needReadable = true;
    if (this.length === 0 && this.ended && wanted !== count) this.#finishSoon();
    if (chunk !== null && !life.errorEmitted && !life.closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  #askSource(): void {
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.#stream._read(this.highWaterMark);
    } catch (error) {
      fail(this.#stream, error);
    }
    this.sync = false;
  }

  #available(wanted: number): number {
    if (wanted <= 0 || this.length === 0) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(wanted)) return this.flowing || !this.decoder ? this.chunks.first.length : this.length;
    if (wanted <= this.length) return wanted;
    return this.ended ? this.length : 0;
  }

  #take(count: number): unknown {
    const { chunks } = this;
    if (this.objectMode || chunks.first.length === count) return chunks.shift();
    const parts = [];
    for (let left = count; left > 0;) {
      const chunk = chunks.shift();
      if (chunk.length > left) chunks.unshift(chunk.slice(left));
      parts.push(chunk.length > left ? chunk.slice(0, left) : chunk);
      left -= chunk.length;
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join("") : Buffer.concat(parts);
  }

  #finishSoon(): void {
    if (this.endEmitted) return;
    this.ended = true;
    $tick(() => {
      const { life } = this;
      if (life.errored || life.closeEmitted || this.endEmitted || this.length > 0) return;
      this.endEmitted = true;
      const stream = this.#stream as Readable & Destination & { allowHalfOpen?: boolean };
      stream.emit("end");
      const writing = stream._writableState;
      if (stream.writable && stream.allowHalfOpen === false) $tick(() => stream.writable && stream.end());
      else if (life.autoDestroy && (!writing || writing.finished)) stream.destroy();
    });
  }
}
