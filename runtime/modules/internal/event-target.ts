// `Event`, `CustomEvent` and `EventTarget`. As in Node, targets form no tree, so nothing bubbles.

import { coded } from "./errors.ts";

interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
}
type Handler = ((event: Event) => unknown) | { handleEvent?(event: Event): unknown };
type ListenerOptions = boolean | { capture?: boolean; once?: boolean; passive?: boolean; signal?: Signal };

interface Registration {
  handler: Handler;
  capture: boolean;
  once: boolean;
  isRemoved: boolean;
}

/** What dispatching changes in an event. */
interface Progress {
  target: EventTarget | null;
  isActive: boolean;
  isStopped: boolean;
}

let progressOf: (event: Event) => Progress;

export function tag(constructor: Function): void {
  $defineProperty(constructor.prototype, Symbol.toStringTag, { value: constructor.name, configurable: true });
}

export class Event {
  static readonly NONE = 0;
  static readonly CAPTURING_PHASE = 1;
  static readonly AT_TARGET = 2;
  static readonly BUBBLING_PHASE = 3;
  readonly #type: string;
  readonly #init: Required<EventInit>;
  readonly #timeStamp = performance.now();
  readonly #progress: Progress = { target: null, isActive: false, isStopped: false };
  #isPrevented = false;
  #cancelsBubble = false;

  static {
    progressOf = (event) => event.#progress;
  }

  constructor(...args: [type: string, init?: EventInit]) {
    if (!(0 in args)) throw coded("ERR_MISSING_ARGS", 'The "type" argument must be specified', TypeError);
    const [type, init] = args;
    this.#type = `${type}`;
    this.#init = { bubbles: !!init?.bubbles, cancelable: !!init?.cancelable, composed: !!init?.composed };
  }

  get type(): string {
    return this.#type;
  }
  get bubbles(): boolean {
    return this.#init.bubbles;
  }
  get cancelable(): boolean {
    return this.#init.cancelable;
  }
  get composed(): boolean {
    return this.#init.composed;
  }
  get timeStamp(): number {
    return this.#timeStamp;
  }
  get defaultPrevented(): boolean {
    return this.#isPrevented;
  }
  get cancelBubble(): boolean {
    return this.#cancelsBubble;
  }
  get target(): EventTarget | null {
    return this.#progress.target;
  }
  get currentTarget(): EventTarget | null {
    return this.#progress.isActive ? this.#progress.target : null;
  }
  get eventPhase(): number {
    return this.#progress.isActive ? Event.AT_TARGET : Event.NONE;
  }

  composedPath(): unknown[] {
    return this.#progress.isActive ? [this.#progress.target] : [];
  }

  preventDefault(): void {
    this.#isPrevented = this.#init.cancelable;
  }

  stopPropagation(): void {
    this.#cancelsBubble = true;
  }

  stopImmediatePropagation(): void {
    this.#cancelsBubble = this.#progress.isStopped = true;
  }
}

export class CustomEvent extends Event {
  readonly #detail: unknown;

  constructor(...args: [type: string, init?: EventInit & { detail?: unknown }]) {
    super(...args);
    this.#detail = args[1]?.detail ?? null;
  }

  get detail(): unknown {
    return this.#detail;
  }
}

function captures(options: ListenerOptions | undefined): boolean {
  return Boolean(typeof options === "object" ? options?.capture : options);
}

/** A listener's error does not stop the others. It is uncaught a tick later. */
function throwLater(error: unknown): void {
  $tick(() => {
    throw error;
  });
}

export class EventTarget {
  /** A list is replaced and never changed, so a dispatch can walk one while listeners come and go. */
  readonly #listeners = new Map<string, Registration[]>();

  #list(type: string): Registration[] {
    return this.#listeners.get(`${type}`) ?? [];
  }

  #remove(type: string, handler: Handler, capture: boolean): void {
    for (const known of this.#list(type)) known.isRemoved = known.handler === handler && known.capture === capture;
    this.#listeners.set(
      `${type}`,
      this.#list(type).filter((known) => !known.isRemoved),
    );
  }

  addEventListener(type: string, handler: Handler | null, options?: ListenerOptions): void {
    if (handler === null || handler === undefined) return;
    if (Object(handler) !== handler) $invalidArgument("listener", "an instance of EventListener", handler);
    const { once = false, signal } = typeof options === "object" && options ? options : {};
    const capture = captures(options);
    if (signal?.aborted || this.#list(type).some((known) => known.handler === handler && known.capture === capture))
      return;
    this.#listeners.set(`${type}`, [...this.#list(type), { handler, capture, once, isRemoved: false }]);
    signal?.addEventListener("abort", () => this.#remove(type, handler, capture), { once: true });
  }

  removeEventListener(type: string, handler: Handler, options?: ListenerOptions): void {
    this.#remove(type, handler, captures(options));
  }

  dispatchEvent(event: Event): boolean {
    if (!(event instanceof Event)) $invalidArgument("event", "an instance of Event", event);
    const progress = progressOf(event);
    if (progress.isActive) throw coded("ERR_EVENT_RECURSION", `The event "${event.type}" is already being dispatched`);
    progress.target = this;
    progress.isActive = true;
    for (const registration of this.#list(event.type)) {
      const { handler, capture, once, isRemoved } = registration;
      if (isRemoved || progress.isStopped) continue;
      if (once) this.#remove(event.type, handler, capture);
      try {
        const result = typeof handler === "function" ? handler.call(this, event) : handler.handleEvent?.(event);
        if (result instanceof Promise) result.then(undefined, throwLater);
      } catch (error) {
        throwLater(error);
      }
    }
    progress.isActive = false;
    return !event.defaultPrevented;
  }

  /** For `getEventListeners`. */
  [$listListeners](type: string): Handler[] {
    return this.#list(type).map((known) => known.handler);
  }
}

[Event, CustomEvent, EventTarget].forEach(tag);
