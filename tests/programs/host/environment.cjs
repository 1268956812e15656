// Every way of changing `process.env` goes through the same conversions and refusals.
const { types } = require("node:util");

const env = process.env;
const symbol = Symbol("s");
const plain = { writable: true, enumerable: true, configurable: true };
const ours = (object) => Object.entries(object).filter(([name]) => name.startsWith("T_"));

function show(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, error.name, error.code, error.message);
  }
}

show("named", () => [(env.T_A = 1), env.T_A, (env.T_A = null), process.env.T_A]);
show("computed", () => [undefined, 2n, [1, 2], { toString: () => "x" }].map((it) => ((env["T_" + "B"] = it), env.T_B)));
show("index", () => [(env[5] = 1), env[5], (env[5] = 2), env["5"], delete env[5], env[5]]);
show("compound", () => [(env.T_C = 1), env.T_C++, env.T_C, (env.T_C += 1), (env.T_D ??= 4), env.T_D]);
show("assign", () => ours(Object.assign(env, { T_A: 2, T_E: true })));
show("pattern", () => (([env.T_A, ...env.T_B] = [1, 2, 3]), [env.T_A, env.T_B]));
show("reflect", () => [Reflect.set(env, "T_A", 7), env.T_A, Reflect.set(env, "T_A", 8, {}), env.T_A]);
show("proxy", () => [(new Proxy(env, {}).T_F = 7), env.T_F, types.isProxy(env)]);
show("hot", () => {
  let strings = 0;
  for (let i = 0; i < 300; i++) {
    const target = i % 2 === 0 ? env : { T_A: 0 };
    target.T_A = i;
    env[i % 40] = i;
    if (typeof target.T_A === "string") strings++;
    if (env.T_A === String(i) && env[i % 40] === String(i)) strings++;
  }
  return strings;
});

show("define", () => Object.defineProperty(env, "T_A", { value: 1, ...plain }).T_A);
show("define partly", () => Object.defineProperty(env, "T_A", { value: 2 }).T_A);
show("define no value", () => Object.defineProperty(env, "T_A", plain).T_A);
show("define getter", () => Reflect.defineProperty(env, "T_A", { get: () => 1 }));
show("descriptor", () => Object.getOwnPropertyDescriptor(env, "T_A"));
show("symbol key", () => (env[symbol] = 1));
show("symbol value", () => (env.T_A = symbol));
show("symbol read", () => [env[symbol], symbol in env, delete env[symbol]]);
show("prevent", () => Object.preventExtensions(env));
show("extensible", () => [Reflect.preventExtensions(env), Object.isExtensible(env), Object.isFrozen(env)]);

show("bad names", () => [(env[""] = 1), env[""], (env["T_=b"] = 2), env["T_=b"]]);
show("bad text", () => [(env["T_G\0h"] = "a\0b").length, env.T_G, ((env.T_H = "\ud800x"), env.T_H === "\ufffdx")]);
show("inherited names", () => [(env.__proto__ = 5), env.__proto__, delete env.__proto__, env.hasOwnProperty("T_A")]);
show("heir", () => ours(Object.assign(Object.create(env), { T_A: 3 })));
show("delete", () => [delete env.T_B, delete env.T_B, "T_B" in env, env.T_B]);
show("copies", () => [{ ...env }, structuredClone(env), JSON.parse(JSON.stringify(env))].map((it) => ours(it).join()));
show("kind", () => [String(env), Object.getPrototypeOf(env) === Object.prototype, env === process.env]);
show("zone", () => ["JST-9", "UTC", "EST5"].map((zone) => ((env.TZ = zone), new Date(0).getHours())));

for (const name in env) delete env[name];
env.T_A = 1;
console.log(env);
