// An ES module runs as a microtask, so its microtasks come before its ticks.
import process, { argv, nextTick } from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { realpathSync } from "node:fs";
import os from "node:os";

nextTick(() => console.log("tick"));
Promise.resolve().then(() => console.log("microtask"));
await sleep(1);
console.log(import.meta.url === `file://${argv[1]}`, realpathSync(process.argv[1]) === import.meta.filename);

// A module that is held as a value lists its members.
console.log({ ...os }.type(), Object.keys(os).includes("tmpdir"));
