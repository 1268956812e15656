// `pipeline`: joins streams, iterables and functions of iterables, and destroys them all if one fails.

import { AbortController } from "./abort.ts";
import { PassThrough } from "./duplex.ts";
import { AbortError, coded, requireSignal, whenAborted } from "./errors.ts";
import { canBeRead, canBeWritten, finished, isStream, prematureClose } from "./finished.ts";
import { listen } from "./listen.ts";

export type Done = (error: any, value?: unknown) => void;
export interface PipelineOptions {
  signal?: Signal;
  end?: boolean;
}

function isIterable(value: any): boolean {
  return typeof value?.[Symbol.asyncIterator] === "function" || typeof value?.[Symbol.iterator] === "function";
}

function badResult(expected: string, stage: string, value: unknown): Error {
  const kind = typeof value === "object" && value ? `instance of ${value.constructor?.name}` : `type ${typeof value}`;
  const got = value === undefined || value === null ? value : kind;
  const message = `Expected ${expected} to be returned from the "${stage}" function but got ${got}.`;
  return coded("ERR_INVALID_RETURN_VALUE", message, TypeError);
}

class Pipeline {
  readonly #done: Done;
  readonly #controller = new AbortController();
  readonly #stopAborting: () => void;
  /** Each destroys a stream, unless that has finished. */
  readonly #destroyers: ((error: unknown) => void)[] = [];
  /** The listeners on a last stream that can still be read. They go if all is well. */
  readonly #lastListeners: (() => void)[] = [];
  #unfinished = 0;
  #isOver = false;
  #error: any;
  #value: unknown;

  constructor(done: Done, signal?: Signal) {
    this.#done = done;
    const abort = (): void => this.#fail(new AbortError(signal));
    this.#stopAborting = whenAborted(signal, abort);
    if (signal?.aborted) queueMicrotask(abort);
  }

  /** Keeps the first error that is more than the effect of another. */
  #fail(error: any): void {
    if (!this.#error || this.#error.code === "ERR_STREAM_PREMATURE_CLOSE") this.#error = error;
    this.#tearDown();
  }

  #tearDown(): void {
    for (const destroy of this.#destroyers.splice(0)) destroy(this.#error);
    this.#stopAborting();
    this.#controller.abort();
  }

  /** Gives the callback of one more thing to wait for. */
  #expect(): (error?: unknown) => void {
    this.#unfinished++;
    return (error) => {
      if (error) this.#fail(error);
      if (--this.#unfinished > 0 || this.#isOver) return;
      this.#isOver = true;
      this.#tearDown();
      const [outcome, value] = [this.#error, this.#value];
      if (!outcome) this.#lastListeners.forEach((stop) => stop());
      $tick(() => this.#done(outcome, value));
    };
  }

  #guard(stream: any, readable: boolean, writable: boolean, mayDestroy: boolean): void {
    let isFinished = false;
    const stops = [
      listen(stream, "close", () => (isFinished = true)),
      finished(stream, { readable, writable }, (error) => (isFinished = !error)),
      listen(stream, "error", (error) => {
        if (error && error.name !== "AbortError" && error.code !== "ERR_STREAM_PREMATURE_CLOSE") this.#fail(error);
      }),
    ];
    if (!readable && canBeRead(stream)) this.#lastListeners.push(...stops);
    if (!mayDestroy) return;
    this.#destroyers.push((error) => {
      if (isFinished || stream.destroyed) return;
      stream.destroy?.(error ?? coded("ERR_STREAM_DESTROYED", "Cannot call pipe after a stream was destroyed"));
    });
  }

  #pipe(source: any, destination: any, passesEnd: boolean, isLast: boolean): void {
    const [onRead, onWritten] = [this.#expect(), this.#expect()];
    let isEnded = false;
    const end = (): void => {
      isEnded = true;
      destination.end();
    };
    destination.on("close", () => isEnded || !passesEnd || this.#fail(prematureClose()));
    source.pipe(destination, { end: false });
    if (passesEnd && source.readableEnded) $tick(end);
    else if (passesEnd) source.once("end", end);
    finished(source, { readable: true, writable: false }, onRead);
    if (!passesEnd) return onWritten();
    const stop = finished(destination, { readable: false, writable: true }, onWritten);
    if (isLast && canBeRead(destination)) this.#lastListeners.push(stop);
  }

  async #pump(source: AsyncIterable<unknown>, destination: any, passesEnd: boolean): Promise<void> {
    const onDone = this.#expect();
    let failure: unknown;
    let wake = (): void => {};
    const onChange = (error?: unknown): void => {
      failure ||= error;
      wake();
    };
    const change = async (): Promise<void> => {
      if (!failure) await new Promise<void>((resolve) => (wake = resolve));
      if (failure) throw failure;
    };
    const stops = [listen(destination, "drain", onChange), finished(destination, { readable: false }, onChange)];
    try {
      if (destination.writableNeedDrain) await change();
      for await (const chunk of source) if (!destination.write(chunk)) await change();
      if (passesEnd) {
        destination.end();
        await change();
      }
      onDone();
    } catch (error) {
      onDone(error);
    } finally {
      stops.forEach((stop) => stop());
    }
  }

  /** The stream that stands for a function at the end. */
  #conclude(result: any): unknown {
    const output = new PassThrough({ objectMode: true });
    if (typeof result?.then === "function") {
      const onDone = this.#expect();
      const succeed = (value: unknown): void => {
        this.#value = value;
        if (value !== undefined && value !== null) output.write(value);
        output.end();
        onDone();
      };
      result.then(succeed, onDone);
    } else if (isIterable(result)) {
      void this.#pump(result, output, true);
    } else {
      throw badResult("AsyncIterable or Promise", "destination", result);
    }
    output.on("error", () => {});
    this.#destroyers.push((error) => error && output.destroy(error));
    return output;
  }

  run(stages: any[], endsLast: boolean): unknown {
    const context = { signal: this.#controller.signal };
    let source: any;
    stages.forEach((stage, index) => {
      const isLast = index === stages.length - 1;
      const passesEnd = !isLast || endsLast;
      if (isStream(stage)) this.#guard(stage, !isLast, index > 0, passesEnd);
      if (typeof stage === "function") {
        source = index === 0 ? stage(context) : stage(source, context);
        if (isLast) source = this.#conclude(source);
        else if (!isIterable(source) && index === 0)
          throw badResult("Iterable, AsyncIterable or Stream", "source", source);
        else if (!isIterable(source)) throw badResult("AsyncIterable", `transform[${index - 1}]`, source);
        return;
      }
      if (index === 0) {
        if (!isIterable(stage) && !canBeRead(stage)) $invalidArgument("source", "a stream or an iterable", stage);
      } else if (!canBeWritten(stage)) {
        $invalidArgument("destination", "a writable stream or a function", stage);
      } else if (stage.closed || stage.destroyed) {
        throw coded("ERR_STREAM_UNABLE_TO_PIPE", "Cannot pipe to a closed or destroyed stream");
      } else if (canBeRead(source)) {
        this.#pipe(source, stage, passesEnd, isLast);
      } else {
        void this.#pump(source, stage, passesEnd);
      }
      source = stage;
    });
    return source;
  }
}

/** Gives the last stream. */
export function runPipeline(given: any[], done: Done, options: PipelineOptions = {}): unknown {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw coded("ERR_MISSING_ARGS", 'The "streams" argument must be specified', TypeError);
  requireSignal(options.signal, "options.signal");
  return new Pipeline(done, options.signal).run(stages, options.end !== false);
}
