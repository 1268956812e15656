// `node:stream`.

// A stream's constructor inherits the static members of `EventEmitter`.
import "./events.ts";
import { Duplex, PassThrough, Transform } from "./internal/duplex.ts";
import { requireFunction } from "./internal/errors.ts";
import { canBeRead, canBeWritten, finished } from "./internal/finished.ts";
import { from } from "./internal/from.ts";
import { runPipeline } from "./internal/pipeline.ts";
import { Readable } from "./internal/readable.ts";
import { Stream, addAbortSignal, defaultMarks } from "./internal/stream.ts";
import { Writable } from "./internal/writable.ts";
import promises from "./stream/promises.ts";

export function pipeline(...stages: any[]): unknown {
  requireFunction(stages.at(-1), "streams[stream.length - 1]");
  const done = stages.pop();
  return runPipeline(stages, done);
}

export function getDefaultHighWaterMark(objectMode: boolean): number {
  return objectMode ? defaultMarks.objects : defaultMarks.bytes;
}

export function setDefaultHighWaterMark(objectMode: boolean, mark: number): void {
  if (!Number.isInteger(mark) || mark < 0) $outOfRange("value", "an integer >= 0", mark);
  if (objectMode) defaultMarks.objects = mark;
  else defaultMarks.bytes = mark;
}

export function isReadable(stream: any): boolean | null {
  return typeof stream?.readable === "boolean" ? stream.readable && canBeRead(stream) : null;
}

export function isWritable(stream: any): boolean | null {
  return typeof stream?.writable === "boolean" ? stream.writable && canBeWritten(stream) : null;
}

export function isErrored(stream: any): boolean {
  return Boolean(stream?.errored);
}

$defineProperty(pipeline, $symbolPromisifyCustom, { value: promises.pipeline });
$defineProperty(finished, $symbolPromisifyCustom, { value: promises.finished });
$assign(Readable, { from });

export { Duplex, PassThrough, Readable, Stream, Transform, Writable, addAbortSignal, finished, promises };
export default $assign(Stream, {
  Duplex,
  PassThrough,
  Readable,
  Stream,
  Transform,
  Writable,
  addAbortSignal,
  finished,
  getDefaultHighWaterMark,
  isErrored,
  isReadable,
  isWritable,
  pipeline,
  promises,
  setDefaultHighWaterMark,
});
