// `AbortController` and `AbortSignal`.

import { coded, requireSignal } from "./errors.ts";
import { Event, EventTarget, tag } from "./event-target.ts";

/** Only this file can construct a signal. */
const PERMIT = {};

let abort: (signal: AbortSignal, reason: unknown) => void;

function orAbortError(reason: unknown): unknown {
  return reason === undefined ? new DOMException("This operation was aborted", "AbortError") : reason;
}

export class AbortSignal extends EventTarget {
  /** `undefined` until it aborts. */
  #reason: unknown;
  /** The results of `any` that follow this one. */
  readonly #followers: AbortSignal[] = [];
  #onabort: ((event: Event) => unknown) | null = null;
  readonly #callOnabort = (event: Event): unknown => this.#onabort?.(event);

  static {
    abort = (first, reason) => {
      // All are marked before any listener runs.
      const signals = new Set(first.#reason === undefined ? [first] : []);
      for (const signal of signals) {
        signal.#reason = reason;
        for (const follower of signal.#followers.splice(0)) if (follower.#reason === undefined) signals.add(follower);
      }
      for (const signal of signals) signal.dispatchEvent(new Event("abort"));
    };
  }

  constructor(permit?: object) {
    if (permit !== PERMIT) throw coded("ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor", TypeError);
    super();
  }

  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal(PERMIT);
    signal.#reason = orAbortError(reason);
    return signal;
  }

  static timeout(delay: number): AbortSignal {
    if (typeof delay !== "number") $invalidArgument("delay", "of type number", delay);
    if (delay >>> 0 !== delay)
      $outOfRange("delay", Number.isInteger(delay) ? ">= 0 && <= 4294967295" : "an integer", delay);
    const signal = new AbortSignal(PERMIT);
    const expire = (): void =>
      abort(signal, new DOMException("The operation was aborted due to timeout", "TimeoutError"));
    setTimeout(expire, delay).unref();
    return signal;
  }

  static any(given: Iterable<AbortSignal>): AbortSignal {
    const signals = [...given];
    signals.forEach((signal, index) => requireSignal(signal ?? null, `signals[${index}]`));
    const result = new AbortSignal(PERMIT);
    result.#reason = signals.find((signal) => signal.aborted)?.reason;
    if (!result.aborted) for (const signal of signals) signal.#followers.push(result);
    return result;
  }

  get aborted(): boolean {
    return this.#reason !== undefined;
  }
  get reason(): unknown {
    return this.#reason;
  }
  get onabort(): unknown {
    return this.#onabort;
  }
  set onabort(handler: any) {
    this.#onabort = typeof handler === "function" ? handler : null;
    this.addEventListener("abort", this.#callOnabort);
  }

  throwIfAborted(): void {
    if (this.#reason !== undefined) throw this.#reason;
  }

  [$symbolInspectCustom](): string {
    return `AbortSignal { aborted: ${this.aborted} }`;
  }
}

export class AbortController {
  readonly #signal = new AbortSignal(PERMIT);

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason?: unknown): void {
    if (!this.#signal.aborted) abort(this.#signal, orAbortError(reason));
  }

  [$symbolInspectCustom](): string {
    return `AbortController { signal: ${this.#signal[$symbolInspectCustom]()} }`;
  }
}

[AbortSignal, AbortController].forEach(tag);
