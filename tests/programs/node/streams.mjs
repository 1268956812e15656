// Each scene logs its streams' events among a count of ticks, so the order must be Node's exactly.
import Stream, { Duplex, PassThrough, Readable, Transform, Writable, finished, pipeline } from "node:stream";
import * as promises from "stream/promises";
import { json } from "node:stream/consumers";
import { EventEmitter, once } from "events";
import readline from "node:readline";
import { createInterface } from "readline/promises";
import fs from "node:fs";
import { inherits, promisify } from "node:util";

let log = [];
const show = (value) => (value instanceof Error ? (value.code ?? value.message) : value?.constructor === Buffer ? `<${value}>` : value);
const note = (...values) => void log.push(values.map((value) => String(show(value))).join(":"));
const later = (callback, ...args) => setImmediate(callback, ...args);
const EVENTS = ["end", "finish", "prefinish", "close", "error", "drain", "pause", "resume", "pipe", "unpipe"];

function watch(name, stream) {
  for (const event of EVENTS) stream.on(event, (error) => note(`${name}.${event}`, ...(event === "error" ? [error] : [])));
  return stream;
}
const counter = (limit, defer = (push) => push(), options = {}) => {
  let count = 0;
  return watch("r", new Readable({ ...options, read() { defer(() => this.push(count < limit ? `${count++}` : null)); } }));
};
const sink = (defer = (done) => done(), options = {}) =>
  watch("w", new Writable({ write: (chunk, _, done) => (note("write", chunk), defer(done)), ...options }));
const upper = (options) => new Transform({ transform: (chunk, _, done) => done(null, `${chunk}`.toUpperCase()), ...options });

async function scene(name, play) {
  for (let i = 0; i < 25; i++) await new Promise(later);
  const tick = (count) => count <= 6 && process.nextTick(() => (note(count), tick(count + 1)));
  await new Promise((resolve) => later(() => (tick(1), resolve(Promise.try(play))))).catch((error) => note("threw", error));
  for (let i = 0; i < 25; i++) await new Promise(later);
  console.log(`${name}: ${log.join(" ")}`);
  log = [];
}

console.log(new PassThrough() instanceof Writable, new Readable() instanceof Writable, Readable() instanceof Stream);
console.log(Object.getPrototypeOf(Stream) === EventEmitter, new Duplex().constructor.name, Stream.Readable === Readable);

await scene("flowing", () => counter(3).on("data", (chunk) => note(chunk)));
await scene("flowing later", () => counter(3, later).on("data", (chunk) => note(chunk)));
await scene("readable", () => {
  const r = counter(5).on("readable", () => {
    for (let chunk; (chunk = r.read(2)) !== null; ) note(chunk);
  });
});
await scene("read and unshift", () => {
  const r = watch("r", new Readable({ read() {}, highWaterMark: 4 }));
  note(r.push("ab"), r.push("cd"), r.push(new Uint8Array([101])), r.readableLength, r.read(), r.read(1));
  r.unshift("X");
  note(r.read(9), r.readableHighWaterMark, r.push(null), r.read(9), r.read(), r.readableFlowing);
});
await scene("decoding", () => {
  const r = watch("r", new Readable({ read() {} }));
  for (const byte of Buffer.from("é€")) r.push(Buffer.from([byte]));
  r.setEncoding("utf8").push(Buffer.from([0x41, 0xe2]));
  r.push(null);
  note(r.readableEncoding, r.read());
  r.resume();
});
await scene("pause", () => {
  const r = counter(3).on("data", (chunk) => (note(chunk, r.pause().isPaused()), later(() => r.resume())));
});
await scene("misuse", () => {
  watch("a", new Readable()).resume();
  watch("b", new Readable()).push(5);
  const c = watch("c", new Readable());
  c.push(null);
  c.push("x");
  sink().end().write("x", (error) => note("callback", error));
  sink().destroy().write("x", (error) => note("callback", error));
  sink().write(null);
});
await scene("writing", () => {
  const w = sink(undefined, { final: (done) => (note("final"), done()) });
  note(w.write("a", () => note("a done")), w.write("62", "hex"));
  w.end("c", () => note("ended", w.writableFinished));
  note(w.writable, w.writableEnded, w.writableFinished);
});
await scene("back-pressure", () => {
  const w = sink(later, { highWaterMark: 2 });
  note(w.write("a"), w.write("b"), w.write("c", () => note("c done")), w.writableLength, w.writableNeedDrain);
  w.once("drain", () => w.end());
});
await scene("cork", () => {
  const w = sink(undefined, { decodeStrings: false, writev: (all, done) => (note(all.map((it) => it.chunk + it.encoding)), done()) });
  w.cork();
  w.write("a", () => note("a done"));
  w.write("b", "latin1");
  note(w.writableCorked);
  w.end();
});
await scene("write fails", () => {
  const w = sink((done) => later(done, new Error("full")));
  w.write("a", (error) => note("a", error));
  w.write("b", (error) => note("b", error));
  w.end((error) => note("end", error, w.errored, w.destroyed));
});
await scene("construct", () => {
  const construct = (done) => (note("construct"), later(done));
  sink(undefined, { construct }).end("a");
  counter(1, undefined, { construct, destroy: (error, done) => (note("destroy", error), done(error)) }).destroy(new Error("early"));
});
await scene("pipe", () => counter(3).pipe(watch("t", upper({ flush: (done) => done(null, "!") }))).pipe(sink()));
await scene("slow pipe", () => counter(4, undefined, { highWaterMark: 1 }).pipe(sink(later, { highWaterMark: 2 })));
await scene("two pipes", () => {
  const r = counter(2, later);
  r.pipe(sink(later, { highWaterMark: 1 }));
  r.pipe(sink(), { end: false });
});
await scene("unpipe", () => {
  const [r, w] = [counter(9, later), sink(() => r.unpipe(w))];
  r.pipe(w);
});
await scene("half open", () => {
  const d = watch("d", new Duplex({ allowHalfOpen: false, read() { this.push(null); }, write: (_, __, done) => done() }));
  d.resume();
});
await scene("old style", () => {
  function Doubler() {
    Transform.call(this, { objectMode: true });
  }
  inherits(Doubler, Transform);
  Doubler.prototype._transform = (value, _, done) => done(null, value * 2);
  const legacy = new Stream();
  legacy.pipe(watch("t", new Doubler())).on("data", note);
  legacy.emit("data", 21);
  legacy.emit("end");
});
await scene("finished", () => {
  finished(counter(1).resume(), (error) => note("first", error));
  finished(sink().destroy(), (error) => note("second", error));
  const stopped = counter(1, undefined, { signal: AbortSignal.abort() });
  finished(stopped, (error) => note("third", error));
});
await scene("pipeline", () => pipeline(counter(2), upper(), sink(), (error) => note("done", error)));
await scene("pipeline fails", () => {
  pipeline(counter(9, later), watch("t", upper()), sink((done) => done(new Error("no"))), (error) => note("done", error));
});

// Promises take their own turns, so only the results are compared from here on.
const report = async (name, work) => console.log(name, await work().catch((error) => `${error.name} ${error.code} ${error.message}`));
async function* letters() {
  try {
    yield* ["a", "b", Promise.resolve("c")];
  } finally {
    console.log("letters closed");
  }
}
await report("from", () => Readable.from(letters()).toArray());
await report("from text", () => Readable.from("whole").toArray());
await report("from null", () => Readable.from([1, null]).toArray());
await report("json", () => json(Readable.from(['{"a"', Buffer.from(":1}")])));
await report("break", async () => {
  const r = Readable.from(letters());
  for await (const letter of r) if (letter === "b") break;
  await new Promise(later);
  return r.destroyed;
});
await report("cut short", () => new Readable({ read() { this.destroy(); } }).toArray());
await report("functions", () => {
  const twice = async function* (source) {
    for await (const chunk of source) yield `${chunk}${chunk}`;
  };
  return promises.pipeline(letters, upper(), twice, async (source) => (await Array.fromAsync(source)).join());
});
await report("promisified", () => promisify(pipeline)(["x"], upper(), sink((done) => done(new Error("refused")))));
await report("aborted", () => {
  const controller = new AbortController();
  later(() => controller.abort());
  return promises.pipeline(new PassThrough(), sink(), { signal: controller.signal });
});
await report("bounded", async () => {
  let [made, taken, lead] = [0, 0, 0];
  const r = new Readable({ objectMode: true, read() { this.push(made < 500 ? made++ : null); } });
  const write = (_, __, done) => ((lead = Math.max(lead, made - ++taken)), later(done));
  await promises.pipeline(r, new PassThrough({ objectMode: true }), new Writable({ objectMode: true, write }));
  return [taken, lead];
});

await report("lines", () => {
  const input = Readable.from(["one\r", "\ntw", "o\rthree\n\n", Buffer.from([0xc3]), Buffer.from([0xa9]), "\u2028last"]);
  return Array.fromAsync(readline.createInterface({ input, crlfDelay: Infinity }));
});
await report("questions", async () => {
  const [input, output] = [new PassThrough(), new PassThrough({ encoding: "utf8" })];
  const lines = createInterface({ input, output, prompt: "? " });
  for (const event of ["line", "pause", "close"]) lines.on(event, (line) => console.log(event, line));
  later(() => input.write("Ada\nextra\n"));
  console.log(await lines.question("Name: "));
  lines.prompt();
  readline.cursorTo(output, 1, 2);
  readline.moveCursor(output, -1, 3);
  readline.clearLine(output, 0);
  input.end("rest");
  await once(lines, "close");
  console.log(JSON.stringify(output.read()));
  return lines.question("Again: ");
});
await report("callback question", () => new Promise((resolve) => readline.createInterface(Readable.from(["yes\n"])).question("", resolve)));

await report("missing file", () => fs.createReadStream("no such file").toArray());
await report("standard input", () => process.stdin.toArray());
await report("standard output", async () => {
  Readable.from(["piped\n"]).pipe(process.stdout);
  await new Promise(later);
  await new Promise((resolve) => process.stdout.write("776f72640a", "hex", resolve));
  return [process.stdout instanceof Writable, process.stdout.writable, process.stderr.fd, process.stdin instanceof Readable];
});
