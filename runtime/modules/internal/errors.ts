// Node's errors with a `code`, and checks of arguments.

export { requireFunction } from "./arguments.ts";

export type CodedError = Error & { code: string };

export function coded(code: string, message: string, kind: ErrorConstructor = Error): CodedError {
  return $codedError(kind.prototype, code, message);
}

export function requireSignal(signal: unknown, name: string): void {
  if (signal !== undefined && (typeof signal !== "object" || signal === null || !("aborted" in signal))) {
    $invalidArgument(name, "an instance of AbortSignal", signal);
  }
}

export class AbortError extends Error {
  code = "ABORT_ERR";
  override name = "AbortError";

  constructor(signal?: Signal) {
    super("The operation was aborted", signal && { cause: signal.reason });
  }
}

/** Calls the listener once, when the signal aborts. Gives the function that takes that back. */
export function whenAborted(signal: Signal | undefined, listener: () => void): () => void {
  signal?.addEventListener("abort", listener, { once: true });
  return () => signal?.removeEventListener("abort", listener);
}
