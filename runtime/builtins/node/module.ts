// What `node:module` knows of Node's own modules, and the stand-in for one that aotc lacks.

/** The frontend reads this too. A program may change it. */
const builtinModules: unknown[] = [
  "_http_agent", "_http_client", "_http_common", "_http_incoming", "_http_outgoing", "_http_server", "_tls_common",
  "_tls_wrap", "assert", "assert/strict", "async_hooks", "buffer", "child_process", "cluster", "console", "constants",
  "crypto", "dgram", "diagnostics_channel", "dns", "dns/promises", "domain", "events", "fs", "fs/promises", "http",
  "http2", "https", "inspector", "inspector/promises", "module", "net", "os", "path", "path/posix", "path/win32",
  "perf_hooks", "process", "punycode", "querystring", "readline", "readline/promises", "repl", "stream",
  "stream/consumers", "stream/promises", "stream/web", "string_decoder", "sys", "timers", "timers/promises", "tls",
  "trace_events", "tty", "url", "util", "util/types", "v8", "vm", "wasi", "worker_threads", "zlib", "node:ffi",
  "node:sea", "node:sqlite", "node:test", "node:test/reporters",
];

$define(moduleModule, {
  builtinModules,
  isBuiltin(name: unknown): boolean {
    for (let i = 0; i < builtinModules.length; i++) {
      const known = toString(builtinModules[i]);
      const hasPrefix = known.length > 4 && $charCodeAt(known, 4) === 0x3a;
      if (name === known || (!hasPrefix && name === "node:" + known)) return true;
    }
    return false;
  },
});

/**
 * Packages load more than they use, so any member can be read, wrapped and extended. Only a call throws.
 * The proxy is the prototype, which is what the wrappers that bundlers put around a module keep.
 */
function createMissingModule(name: string): JsObject {
  const get = (members: unknown, key: unknown): unknown => {
    const known = members as JsObject;
    if (key === "default") return module;
    if (typeof key !== "string" || key === "then" || key === "__esModule") return undefined;
    if (!(key in known)) createDataProperty(known, key, createMissingMember(name, key));
    return known[key];
  };
  const module: JsObject = $create(proxyCreate({}, { get }));
  return module;
}

function createMissingMember(module: string, key: string): JsObject {
  const member = $constructorClosure(function (): never {
    const message = `Cannot call '${key}': aotc does not provide the module '${module}'`;
    throw makeModuleError(message, "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM");
  });
  defineData(member, "prototype", {}, WRITABLE);
  return member;
}
