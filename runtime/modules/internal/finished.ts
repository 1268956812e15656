// `finished`: one call when a stream has ended, failed or closed too early. The stream may come from a package.

import { AbortError, coded, requireFunction, requireSignal, whenAborted } from "./errors.ts";
import { listen } from "./listen.ts";
import type { Callback } from "./stream.ts";

export interface FinishedOptions {
  readable?: boolean;
  writable?: boolean;
  error?: boolean;
  signal?: Signal;
}

export function canBeRead(stream: any): boolean {
  const hasSide = stream?._readableState ? stream._readableState.enabled !== false : !stream?._writableState;
  return typeof stream?.pipe === "function" && typeof stream.on === "function" && hasSide;
}

export function canBeWritten(stream: any): boolean {
  return (
    typeof stream?.write === "function" && typeof stream.on === "function" && stream._writableState?.enabled !== false
  );
}

export function isStream(stream: any): boolean {
  return Boolean(stream?._readableState || stream?._writableState) || canBeRead(stream) || canBeWritten(stream);
}

export function prematureClose(): Error {
  return coded("ERR_STREAM_PREMATURE_CLOSE", "Premature close");
}

/** Gives the function that removes its listeners. */
export function finished(stream: any, options: FinishedOptions | Callback | undefined, given?: Callback): () => void {
  if (typeof options === "function") return finished(stream, {}, options);
  requireFunction(given, "callback");
  requireSignal(options?.signal, "options.signal");
  if (!isStream(stream)) $invalidArgument("stream", "an instance of ReadableStream, WritableStream, or Stream", stream);
  const { readable = canBeRead(stream), writable = canBeWritten(stream), signal, error: hearsErrors } = options ?? {};
  const { _readableState: reading, _writableState: writing } = stream;
  const state = writing ?? reading;
  let hasEnded = Boolean(reading?.endEmitted);
  let hasFinished = Boolean(writing?.finished);
  let willClose = Boolean(state?.autoDestroy && state.emitClose && state.closed === false);
  willClose &&= readable === canBeRead(stream) && writable === canBeWritten(stream);
  const wasClosed = Boolean(state?.closed);
  let callback = given;

  function report(...outcome: [unknown?]): void {
    const once = callback;
    callback = undefined;
    stopAborting();
    once?.apply(stream, outcome);
  }

  function onProgress(): void {
    if (stream.destroyed) willClose = false;
    if (!willClose && (hasEnded || !readable) && (hasFinished || !writable)) report();
  }

  function onClose(): void {
    const error = writing?.errored ?? reading?.errored;
    const isUnread = readable && !hasEnded && canBeRead(stream) && !(reading?.ended && reading.length === 0);
    if (error && error !== true) report(error);
    else if (isUnread || (writable && !hasFinished && !(writing?.ended && writing.length === 0)))
      report(prematureClose());
    else report();
  }

  const stops = [
    listen(stream, "end", () => ((hasEnded = true), onProgress())),
    listen(stream, "finish", () => ((hasFinished = true), onProgress())),
    listen(stream, "close", () => wasClosed || onClose()),
  ];
  if (hearsErrors !== false) stops.push(listen(stream, "error", (error) => wasClosed || report(error)));
  const abort = (): void => report(new AbortError(signal));
  const stopAborting = whenAborted(signal, abort);
  const isOver = state?.errorEmitted || ((hasEnded || !readable) && (hasFinished || !writable));
  if (wasClosed || (isOver && !willClose)) $tick(onClose);
  else if (signal?.aborted) $tick(abort);
  return () => {
    callback = undefined;
    stopAborting();
    stops.forEach((stop) => stop());
  };
}
