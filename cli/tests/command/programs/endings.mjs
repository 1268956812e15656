// Reads, writes and ends in the way that its first argument names.
import fs from "node:fs";

const [way, ...rest] = process.argv.slice(2);
const line = "x".repeat(99);
const flood = (write) => {
  for (let i = 0; i < 20000; i++) write();
};
const ways = {
  arguments: () => console.log(JSON.stringify(rest)),
  random: () => console.log(`${Math.random()}`),
  exit() {
    process.on("exit", (code) => console.log(`exit ${code}`));
    flood(() => console.log(line));
    process.exit(3);
  },
  code() {
    process.exitCode = "4";
    setTimeout(() => console.log("late"), 1);
  },
  throw() {
    process.on("exit", (code) => console.log(`exit ${code}`));
    flood(() => process.stdout.write(`${line}\n`));
    setTimeout(() => {
      throw new Error("thrown");
    });
    setTimeout(() => console.log("never"), 5000);
  },
  reject: () => void Promise.reject(new Error("rejected")),
  handler() {
    process.on("uncaughtException", () => {
      throw new Error("again");
    });
    throw new Error("first");
  },
  unsettled: () => new Promise(() => {}),
  order() {
    console.log("1");
    process.stderr.write("2\n");
    process.stdout.write("3\n");
    fs.writeSync(1, "4\n");
    console.error("5");
  },
  input: () => console.log(fs.readFileSync(0, "utf8").toUpperCase()),
  waiting() {
    fs.readFile("/dev/stdin", "utf8", (_, text) => console.log(text));
    setTimeout(() => console.log("timer"), 10);
  },
  sleep: () => setTimeout(() => console.log("woke"), 1500),
  log: () => flood(() => console.log(line)),
  write: () => flood(() => process.stdout.write(line)),
  once: () => process.stdout.write(line),
  writeSync() {
    try {
      flood(() => fs.writeSync(1, line));
    } catch (error) {
      console.error(error.message);
    }
  },
  javy() {
    const buffer = new Uint8Array(8).subarray(3);
    for (let count; (count = Javy.IO.readSync(0, buffer)) > 0; ) {
      console.error(`${Javy.IO.writeSync(1, buffer.subarray(0, count))}`);
    }
  },
};
await ways[way]();
