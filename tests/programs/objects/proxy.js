// Each trap runs when it should, and its answer is held to the target.
"use strict";
const show = (...values) =>
  console.log(values.map((v) => (typeof v === "object" ? JSON.stringify(v) : String(v))).join(" "));
function attempt(action) {
  try {
    show(action());
  } catch (error) {
    show(error.name);
  }
}

let log = [];
const spy = new Proxy(
  {},
  {
    get:
      (_, trap) =>
      (...args) => {
        log.push(typeof args[1] === "string" ? `${trap}:${args[1]}` : trap);
        return Reflect[trap](...args);
      },
  },
);
function trace(action, target = { a: 1 }) {
  log = [];
  action(new Proxy(target, spy));
  show(log);
}
trace((p) => p.a + p[0]);
trace((p) => (p.a = p.b = 2));
trace((p) => "a" in p && delete p.a);
trace((p) => ({ ...p }));
trace((p) => Object.entries(p));
trace((p) => Object.isFrozen(Object.freeze(p)));
trace((p) => (Object.create(p).z = Object.create(p).a));
trace((p) => p instanceof Array || Object.setPrototypeOf(p, null));
trace(
  (p) => p(1) + new p(2),
  function () {},
);

const fixed = Object.freeze({ a: 1 });
attempt(() => new Proxy(fixed, { get: () => 2 }).a);
attempt(() => Reflect.set(new Proxy(fixed, { set: () => true }), "a", 2));
attempt(() => "a" in new Proxy(fixed, { has: () => false }));
attempt(() => delete new Proxy(fixed, { deleteProperty: () => true }).a);
attempt(() => Object.keys(new Proxy(fixed, { ownKeys: () => [] })));
attempt(() => Object.keys(new Proxy(fixed, { ownKeys: () => ["a", "b"] })));
attempt(() => Object.keys(new Proxy({}, { ownKeys: () => ["a", "a"] })));
attempt(() => Object.getPrototypeOf(new Proxy(fixed, { getPrototypeOf: () => null })));
attempt(() => Object.isExtensible(new Proxy(fixed, { isExtensible: () => true })));
attempt(() => Object.getOwnPropertyDescriptor(new Proxy({}, { getOwnPropertyDescriptor: () => ({}) }), "a"));
attempt(() => Object.defineProperty(new Proxy({}, { defineProperty: () => true }), "a", { configurable: false }));
attempt(() => (new Proxy({}, { set: () => false }).a = 1));
attempt(() => new new Proxy(() => {}, {})());
show(typeof new Proxy(() => {}, {}), typeof new Proxy({}, {}), Array.isArray(new Proxy([], {})));

const { proxy, revoke } = Proxy.revocable([], {});
revoke();
attempt(() => proxy.length);
attempt(() => Array.isArray(proxy));
