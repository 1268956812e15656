import events, { EventEmitter } from "events";
import * as namespace from "node:events";
import http, { Agent, createServer } from "node:http";
import * as processes from "child_process";
import { builtinModules, createRequire, isBuiltin } from "node:module";

const require = createRequire(import.meta.url);
console.log(events === EventEmitter, namespace.default === events, require("events") === events, require("node:events").once === namespace.once);
console.log((await import("node:events")) === namespace, Object.keys(namespace).includes("errorMonitor"));
console.log(builtinModules.includes("fs"), ["fs", "node:fs", "test", "node:test", "node:node:test", "other"].map(isBuiltin));

// What aotc lacks can still be loaded, taken apart and extended.
class Pool extends Agent {}
console.log(typeof createServer, createServer === http.createServer, require("http") === http, typeof processes.spawn, Pool.name);
console.log(typeof (await import("node:zlib")).gzipSync);

// Only these uses of the stream, so it is the stand-in.
console.log(process.stdout.write("text\n"), process.stdout.write(new Uint8Array([65, 10])), process.stdout.fd, process.stdout.isTTY);
