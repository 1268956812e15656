// The order of the event loop. Each step starts from a callback of the last, so no outcome depends on speed.
const timers = require("node:timers/promises");
const fs = require("node:fs");
const log = console.log;

Promise.resolve().then(() => log("microtask"));
process.nextTick((a, b) => {
  log("tick", a, b);
  queueMicrotask(() => log("microtask from tick"));
  process.nextTick(() => log("tick from tick"));
}, 1, 2);
log("main");

async function phases() {
  await new Promise((done) => fs.stat("/no such file", () => {
    setTimeout(() => (log("timeout after I/O"), done()), 0);
    setImmediate(() => {
      log("first immediate");
      process.nextTick(() => log("tick between immediates"));
      clearImmediate(third);
    });
    setImmediate((x) => log("second immediate", x), "x");
    const third = setImmediate(() => log("never"));
  }));
  await new Promise((done) => {
    setTimeout(() => (log("a"), Promise.resolve().then(() => log("between"))), 2);
    setTimeout(() => (log("b"), clearTimeout(+cleared)), 2);
    const cleared = setTimeout(() => log("never"), 2);
    setTimeout((...args) => (log("c", args), done()), 2, 1, 2, 3, 4);
  });
}

async function handles() {
  await new Promise((done) => {
    let count = 0;
    const interval = setInterval(function () {
      log("interval", ++count, this === interval);
      if (count === 3) clearInterval(interval), done();
    }, 1);
  });
  await new Promise((done) => {
    let count = 0;
    const timer = setTimeout(() => (log("refreshed", count), ++count < 3 ? timer.refresh() : done()), 1);
  });
  const idle = setTimeout(() => log("never"), 1e7);
  log(idle.hasRef(), idle.unref() === idle, idle.hasRef(), idle.ref().hasRef(), idle.unref().constructor.name);
  const order = [];
  const many = Array.from({ length: 40 }, (_, i) => setTimeout(() => order.push(i), 3));
  many.forEach((timer, i) => i % 3 || timer.close());
  const start = performance.now();
  log(await timers.setTimeout(20, "slept"), performance.now() - start > 18, order.join());
  log(await timers.setImmediate("soon"), await timers.scheduler.wait(1));
  let ticks = 0;
  for await (const value of timers.setInterval(1, "again")) if ((log(value), ++ticks === 2)) break;
  for (const bad of [() => setTimeout("code"), () => process.nextTick(1), () => queueMicrotask(), () => process.exit("x")]) {
    try { bad(); } catch (error) { log(error.code, error.message); }
  }
}

async function failures() {
  process.on("uncaughtException", (error, origin) => log("caught", error.code ?? error.message, origin));
  setImmediate(() => { throw new Error("in an immediate"); });
  await timers.setImmediate();
  process.nextTick(() => { throw new Error("in a tick"); });
  await timers.setTimeout(1);
  process.once("unhandledRejection", (reason, promise) => log("unhandled", reason, promise instanceof Promise));
  Promise.reject("first");
  Promise.reject(new Error("second"));
  Promise.reject("third");
  const late = Promise.reject("handled in time");
  process.nextTick(() => late.catch(() => {}));
  await timers.setTimeout(1);
}

function facts() {
  const listener = () => {};
  log(process.on("x", listener).prependOnceListener("x", log).listeners("x").length, process.emit("x", "emitted"));
  log(process.listenerCount("x"), process.off("x", listener).emit("x"), process === require("process"));
  process.env.NUMBER = 1;
  log([process.env.NUMBER, process.env.ABSENT], delete process.env.NUMBER, "NUMBER" in process.env);
  log(process.argv.length, process.argv[1] === __filename, require.main === module, String(process), process.platform);
  const [seconds, nanoseconds] = process.hrtime(process.hrtime());
  log(seconds < 60, nanoseconds < 1e9, typeof process.hrtime.bigint(), process.uptime() > 0.02, process.pid > 0);
  log(Object.keys(process.memoryUsage()), process.memoryUsage().heapUsed > 0, process.version.startsWith("v26."));
  log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
  log(crypto.getRandomValues(new Uint32Array(8)).some(Boolean), Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 1000);
  try { crypto.getRandomValues(new Float64Array(1)); } catch (error) { log(error.name); }
  const os = require("os");
  log(os.EOL === "\n", os.type(), os.endianness(), os.availableParallelism() >= 1, require("tty").isatty(1));
  process.stdout.write("text, ");
  process.stdout.write(Buffer.from("bytes, "));
  process.stdout.write("6865780a", "hex", (error) => log("written", error));
  log(process.stdout.fd, process.stdout.isTTY);
}

let rounds = 0;
process.on("beforeExit", (code) => {
  log("beforeExit", code);
  if (rounds++ === 0) setImmediate(() => log("more work"));
});
process.on("exit", (code) => {
  log("exit", code);
  setTimeout(() => log("never"));
});
setImmediate(() => phases().then(handles).then(failures).then(facts));
