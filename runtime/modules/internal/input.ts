// `process.stdin`. It waits for input only while something wants it, so a program that pauses it can end.

import { Readable } from "./readable.ts";

const CHUNK_BYTES = 65536;

/** `tty.ReadStream`, which here serves files and pipes too. */
export class ReadStream extends Readable {
  fd = 0;
  bytesRead = 0;
  declare isTTY?: true;
  declare isRaw?: boolean;
  declare setRawMode?: (isRaw: boolean) => this;
  #cancel: (() => void) | undefined;
  #keepsRunning = true;
  /** A buffer that a short read has left over. */
  #spare: Buffer | undefined;

  constructor(fd: number) {
    if (fd !== 0) $invalidValue("fd", fd, "must be 0");
    // What is typed ahead stays with the terminal.
    super($ttyModule.isatty(0) ? { highWaterMark: 0 } : {});
    this.on("pause", () => $tick(() => this.readableFlowing || this.#stop()));
    if (!$ttyModule.isatty(0)) return;
    this.isTTY = true;
    this.isRaw = false;
    this.setRawMode = (isRaw) => {
      $ttyModule._setRawMode(0, isRaw);
      this.isRaw = Boolean(isRaw);
      return this;
    };
  }

  override _read(): void {
    this.#cancel?.();
    this.#cancel = $awaitInput(() => this.#receive(), this.#keepsRunning);
  }

  #receive(): void {
    this.#cancel = undefined;
    const chunk = this.#spare ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
    let count: number;
    try {
      count = $readInput(chunk);
    } catch (error) {
      return void this.destroy(error);
    }
    this.bytesRead += count;
    this.#spare = count < CHUNK_BYTES ? chunk : undefined;
    this.push(count === 0 ? null : this.#spare ? Buffer.from(chunk.subarray(0, count)) : chunk);
  }

  #stop(): void {
    this.#cancel?.();
    this.#cancel = undefined;
    this._readableState.reading = false;
  }

  override _destroy(error: unknown, callback: (error: unknown) => void): void {
    this.#stop();
    callback(error);
  }

  #hold(keepsRunning: boolean): this {
    this.#keepsRunning = keepsRunning;
    if (this.#cancel) this._read();
    return this;
  }

  ref(): this {
    return this.#hold(true);
  }

  unref(): this {
    return this.#hold(false);
  }
}

export const stdin = new ReadStream(0);
