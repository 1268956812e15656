const EventEmitter = require("events");
const { inherits } = require("node:util");
const { once, on, errorMonitor, getEventListeners } = EventEmitter;
const attempt = (code) => {
  try {
    console.log(code());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};

console.log(EventEmitter === require("node:events").EventEmitter, EventEmitter.name, EventEmitter.defaultMaxListeners);

// The old ways to inherit.
function Old() {
  EventEmitter.call(this);
}
inherits(Old, EventEmitter);
const lazy = Object.create(EventEmitter.prototype);
const mixed = Object.assign({}, EventEmitter.prototype);
for (const emitter of [new Old(), lazy, mixed]) {
  emitter.on("x", function (...args) {
    console.log(this === emitter, args);
  });
  console.log(emitter.emit("x", 1, 2, 3, 4), emitter.emit("y"), emitter.emit("toString"), emitter.eventNames());
}
console.log(EventEmitter.prototype._events, new Old().listenerCount("x"));

// Order, and changes while an event is emitted.
const e = new EventEmitter();
const [a, b, c] = ["a", "b", "c"].map((name) => Object.defineProperty(() => console.log(name), "name", { value: name }));
e.on("newListener", (name, listener) => console.log("new", name, listener.name));
e.on("removeListener", (name, listener) => console.log("removed", name, listener.name));
e.on("x", a).once("x", b).prependListener("x", c).prependOnceListener("x", a);
console.log(e.listeners("x"), e.rawListeners("x")[0].listener, e.listenerCount("x"), e.listenerCount("x", a));
e.emit("x");
e.prependListener("x", () => e.off("x", a));
e.emit("x");
e.emit("x");
e.on(Symbol("s"), a).on("__proto__", b);
console.log(e.eventNames(), e._eventsCount);
e.removeAllListeners("x");
e.removeAllListeners();
console.log(e.eventNames(), e._eventsCount);

attempt(() => e.on("x", 1));
attempt(() => e.setMaxListeners(-1));
attempt(() => e.setMaxListeners(3).getMaxListeners());
attempt(() => e.emit("error", new RangeError("thrown")));
attempt(() => e.emit("error", { text: 1 }));
e.on(errorMonitor, (error) => console.log("seen", error));
attempt(() => e.emit("error", "text"));
e.on("x", () => console.log(new Error().stack.includes(".ts"))).emit("x");

// Targets and signals.
const target = new EventTarget();
const controller = new AbortController();
const { signal } = controller;
const hear = (event) => console.log(event.type, event.detail, event.target === target, event.eventPhase);
target.addEventListener("x", hear, { signal });
target.addEventListener("x", hear);
target.addEventListener("x", { handleEvent: (event) => event.preventDefault() }, { once: true });
console.log(getEventListeners(target, "x").length, target.dispatchEvent(new CustomEvent("x", { detail: 1, cancelable: true })));
const either = AbortSignal.any([signal, new AbortController().signal]);
signal.onabort = (event) => console.log(event.type, either.aborted);
either.addEventListener("abort", () => console.log(either.reason.name, either.reason.message));
console.log(controller, `${signal}`, signal instanceof EventTarget);
controller.abort();
controller.abort("again");
console.log(target.dispatchEvent(new Event("x")), AbortSignal.abort(7).reason, globalThis.AbortSignal === AbortSignal);
attempt(() => signal.throwIfAborted());
attempt(() => new AbortSignal());
attempt(() => target.dispatchEvent({}));

async function main() {
  const source = new EventEmitter({ captureRejections: true });
  process.nextTick(() => source.emit("ready", 1, 2));
  console.log(await once(source, "ready"), source.eventNames());
  source.on("work", async () => Promise.reject(new Error("rejected")));
  source.emit("work");
  await once(source, "never").catch((error) => console.log(error.message));
  await once(source, "never", { signal }).catch((error) => console.log(error.name, error.code, error.cause.name));
  process.nextTick(() => target.dispatchEvent(new Event("y")));
  console.log((await once(target, "y"))[0].type);

  process.nextTick(() => ["item", "item", "done", "item"].forEach((name, index) => source.emit(name, index)));
  for await (const args of on(source, "item", { close: ["done"] })) console.log(args);
  console.log(source.eventNames());

  const alive = setTimeout(() => {}, 60000);
  const timeout = AbortSignal.timeout(1);
  await once(timeout, "abort");
  console.log(timeout.reason.name);
  clearTimeout(alive);

  source.setMaxListeners(1).on("work", a);
  const warning = await new Promise((resolve) => process.on("warning", resolve));
  console.log(warning.name, warning.type, warning.count, warning.message);
}
main();
