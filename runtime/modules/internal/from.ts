// `Readable.from`.

import { coded } from "./errors.ts";
import { Readable } from "./readable.ts";
import type { Callback, Options } from "./stream.ts";

export function from(source: any, options?: Options): Readable {
  if (typeof source === "string" || source instanceof Buffer) {
    const read = function (this: Readable): void {
      this.push(source);
      this.push(null);
    };
    return new Readable({ objectMode: true, ...options, read });
  }
  const isAsync = Boolean(source?.[Symbol.asyncIterator]);
  if (!isAsync && !source?.[Symbol.iterator]) $invalidArgument("iterable", "an instance of Iterable", source);
  const iterator = isAsync ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  const stream = new Readable({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  async function pull(): Promise<void> {
    if (isPulling) return;
    isPulling = true;
    try {
      for (let wantsMore = true; wantsMore;) {
        const { value, done } = isAsync ? await iterator.next() : iterator.next();
        if (done) return void stream.push(null);
        const chunk = typeof value?.then === "function" ? await value : value;
        if (chunk === null) throw coded("ERR_STREAM_NULL_VALUES", "May not write null values to stream", TypeError);
        wantsMore = stream.push(chunk);
      }
      isPulling = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  async function close(error: unknown): Promise<void> {
    if (error && typeof iterator.throw === "function") {
      const { value, done } = await iterator.throw(error);
      await value;
      if (done) return;
    }
    if (typeof iterator.return === "function") await (await iterator.return()).value;
  }

  stream._read = pull;
  stream._destroy = (error: unknown, callback: Callback): void => {
    const finish = (thrown: unknown): void => $tick(() => callback(thrown || error));
    close(error).then(finish, finish);
  };
  return stream;
}
