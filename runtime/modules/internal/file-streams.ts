// `fs.ReadStream` and `fs.WriteStream`.

import { callable } from "./callable.ts";
import { coded } from "./errors.ts";
import { Readable } from "./readable.ts";
import type { Callback, LiveStream, Options } from "./stream.ts";
import { Writable } from "./writable.ts";

interface FileOptions extends Options {
  fd?: number | { fd: number } | null;
  flags?: string;
  mode?: number;
  start?: number;
  end?: number;
  autoClose?: boolean;
}

/** What both kinds of stream have. */
function withFile<Base extends new (...args: any[]) => LiveStream>(base: Base) {
  return class extends base {
    declare fd: number | null;
    declare path?: unknown;
    declare flags: string;
    declare mode: number;
    declare start: number | undefined;
    declare pos: number | undefined;
    /** A read or a write is under way, so the file must stay open. */
    declare _isBusy: boolean;
    declare _afterUse: (() => void) | undefined;

    get pending(): boolean {
      return this.fd === null;
    }

    override _construct(callback: Callback): void {
      if (this.fd !== null) return callback();
      $fsModule.open(this.path, this.flags, this.mode, (error, fd) => {
        if (error) return callback(error);
        this.fd = fd;
        callback();
        this.emit("open", fd);
        this.emit("ready");
      });
    }

    override _destroy(cause: unknown, callback: Callback): void {
      const close = (): void => {
        const { fd } = this;
        this.fd = null;
        if (fd === null) callback(cause);
        else $fsModule.close(fd, (error) => callback(error ?? cause));
      };
      if (this._isBusy) this._afterUse = close;
      else close();
    }
  };
}

type OpenFile = InstanceType<ReturnType<typeof withFile<typeof LiveStream>>>;

function requirePosition(position: number | undefined, name: string): void {
  if (position === undefined) return;
  if (typeof position !== "number") $invalidArgument(name, "of type number", position);
  if (!Number.isInteger(position)) $outOfRange(name, "an integer", position);
  if (position < 0) $outOfRange(name, `>= 0 && <= ${Number.MAX_SAFE_INTEGER}`, position);
}

/** Gives the options for the stream's base. */
function describeFile(
  file: OpenFile,
  path: unknown,
  given: FileOptions | string | undefined,
  flags: string,
): FileOptions {
  const options = typeof given === "string" ? { encoding: given } : { ...given };
  file.fd = (typeof options.fd === "object" ? options.fd?.fd : options.fd) ?? null;
  if (file.fd === null) {
    if (typeof path !== "string" && Object(path) !== path)
      $invalidArgument("path", "of type string or an instance of Buffer or URL", path);
    file.path = path;
    file.flags = options.flags ?? flags;
    file.mode = options.mode ?? 0o666;
  }
  requirePosition(options.start, "start");
  file.pos = file.start = options.start;
  options.autoDestroy = options.autoClose ?? true;
  return options;
}

/** Wraps the callback of a read or a write. */
function whileBusy(file: OpenFile, callback: (error: unknown, count: number) => void): typeof callback {
  file._isBusy = true;
  return (error, count) => {
    file._isBusy = false;
    if (file.pos !== undefined && !error) file.pos += count;
    file._afterUse?.();
    callback(error, count);
  };
}

class ReadMethods extends withFile(Readable) {
  declare end: number;
  declare bytesRead: number;

  override _read(wanted: number): void {
    const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
    if (size <= 0) return void this.push(null);
    const chunk = Buffer.allocUnsafeSlow(size);
    const onRead = whileBusy(this, (error, count) => {
      if (this.destroyed) return;
      if (error) return void this.destroy(error);
      this.bytesRead += count;
      // A short chunk is copied, so that it does not hold on to the rest.
      this.push(count === 0 ? null : count === size ? chunk : Buffer.from(chunk.subarray(0, count)));
    });
    $fsModule.read(this.fd!, chunk, 0, size, this.pos ?? null, onRead);
  }

  close(callback?: Callback): void {
    if (callback) this.once("close", callback);
    this.destroy();
  }
}

export const ReadStream = callable(
  ReadMethods,
  function ReadStream(path: unknown, given?: FileOptions): Readable | void {
    if (!(this instanceof ReadMethods)) return createReadStream(path, given);
    const options = describeFile(this, path, given, "r");
    const { start = 0, end = Infinity } = options;
    if (end !== Infinity) requirePosition(end, "end");
    if (start > end) $outOfRange("start", `<= "end" (here: ${end})`, start);
    this.end = end;
    this.bytesRead = 0;
    Reflect.apply(Readable, this, [options]);
  },
);

export function createReadStream(path: unknown, options?: FileOptions): Readable {
  return Reflect.construct(ReadStream, [path, options]);
}

class WriteMethods extends withFile(Writable) {
  declare bytesWritten: number;

  override _write(chunk: Uint8Array, encoding: string, callback: Callback): void {
    const onWritten = whileBusy(this, (error, count) => {
      if (error) return callback(error);
      if (this.destroyed)
        return callback(coded("ERR_STREAM_DESTROYED", "Cannot call write after a stream was destroyed"));
      this.bytesWritten += count;
      if (count < chunk.length) this._write(chunk.subarray(count), encoding, callback);
      else callback();
    });
    $fsModule.write(this.fd!, chunk, 0, chunk.length, this.pos ?? null, onWritten);
  }

  override _writev(writes: { chunk: Uint8Array }[], callback: Callback): void {
    this._write(Buffer.concat(writes.map((write) => write.chunk)), "buffer", callback);
  }

  close(callback?: Callback): void {
    if (callback && this.closed) return $tick(callback);
    if (callback) this.once("close", callback);
    if (!this._writableState.autoDestroy) this.once("finish", () => this.destroy());
    this.end();
  }
}

export const WriteStream = callable(
  WriteMethods,
  function WriteStream(path: unknown, given?: FileOptions): Writable | void {
    if (!(this instanceof WriteMethods)) return createWriteStream(path, given);
    const options = describeFile(this, path, given, "w");
    this.bytesWritten = 0;
    Reflect.apply(Writable, this, [{ ...options, decodeStrings: true, defaultEncoding: options.encoding }]);
  },
);

export function createWriteStream(path: unknown, options?: FileOptions): Writable {
  return Reflect.construct(WriteStream, [path, options]);
}
