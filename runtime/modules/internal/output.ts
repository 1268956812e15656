// `process.stdout` and `process.stderr` as real streams. They write through the light ones, and so share the buffer
// of `console`.

import { clearLine, clearScreenDown, cursorTo, moveCursor } from "./cursor.ts";
import { Life, type Callback } from "./stream.ts";
import { Writable, addWriting } from "./writable.ts";

type Environment = Record<string, string | undefined>;

const OPTIONS = { decodeStrings: false };

class StandardStream extends Writable {
  fd: number;
  _isStdio = true;
  readonly #light: StandardOutput;
  /** The callback of a write that has failed, until its error comes. */
  #failed: Callback | undefined;

  constructor(light: StandardOutput) {
    super(OPTIONS);
    this.fd = light.fd;
    this.#light = light;
    light.onError = (error) => {
      const callback = this.#failed;
      this.#failed = undefined;
      if (callback) callback(error);
      else this.destroy(error);
    };
  }

  override _write(chunk: string | Uint8Array, encoding: string, callback: Callback): void {
    const isPlain = typeof chunk !== "string" || encoding === "utf8";
    if (this.#light.write(isPlain ? chunk : Buffer.from(chunk, encoding))) callback();
    else this.#failed = callback;
  }

  /** The descriptor stays open, so the stream starts afresh. */
  override _destroy(error: unknown, callback: Callback): void {
    callback(error);
    addWriting(this, new Life(OPTIONS), OPTIONS);
  }
}

function lightStream(fd: number): StandardOutput {
  return fd === 1 ? $standardOutput : fd === 2 ? $standardError : $invalidValue("fd", fd, "must be 1 or 2");
}

/** `tty.WriteStream`. */
export class WriteStream extends StandardStream {
  isTTY = true;
  columns: number | undefined;
  rows: number | undefined;

  constructor(fd: number) {
    super(lightStream(fd));
    ({ columns: this.columns, rows: this.rows } = lightStream(fd));
  }

  getWindowSize(): unknown[] {
    return [this.columns, this.rows];
  }

  getColorDepth(environment?: Environment): number {
    return colourDepth(environment ?? $processModule.env);
  }

  hasColors(count?: number | Environment, environment?: Environment): boolean {
    if (typeof count !== "number") [count, environment] = [16, count];
    return count <= 2 ** colourDepth(environment ?? $processModule.env);
  }

  cursorTo(x: number, y?: number | Callback, callback?: Callback): boolean {
    return cursorTo(this, x, y, callback);
  }

  moveCursor(dx: number, dy: number, callback?: Callback): boolean {
    return moveCursor(this, dx, dy, callback);
  }

  clearLine(direction: number, callback?: Callback): boolean {
    return clearLine(this, direction, callback);
  }

  clearScreenDown(callback?: Callback): boolean {
    return clearScreenDown(this, callback);
  }
}

/** In bits. */
function colourDepth({ FORCE_COLOR, NO_COLOR, NODE_DISABLE_COLORS, COLORTERM, TERM = "" }: Environment): number {
  if (FORCE_COLOR === "" || FORCE_COLOR === "1" || FORCE_COLOR === "true") return 4;
  if (FORCE_COLOR !== undefined) return FORCE_COLOR === "2" ? 8 : FORCE_COLOR === "3" ? 24 : 1;
  if (NO_COLOR || NODE_DISABLE_COLORS || TERM === "dumb") return 1;
  if (COLORTERM === "truecolor" || COLORTERM === "24bit") return 24;
  if (TERM.includes("256")) return 8;
  const isKnown = ["ansi", "color", "linux", "rxvt", "screen", "tmux", "xterm"].some((word) => TERM.includes(word));
  return isKnown || COLORTERM ? 4 : 1;
}

function open(light: StandardOutput): Writable {
  return light.isTTY ? new WriteStream(light.fd) : new StandardStream(light);
}

export const stdout = open($standardOutput);
export const stderr = open($standardError);
