// `fs` in its three forms. It runs in an empty working folder.
const fs = require("node:fs");
const log = console.log;
const attempt = (action) => {
  try {
    log(action());
  } catch (error) {
    log(error.name, error.message, error.code, error.errno, error.syscall, error.path, error.dest);
  }
};
const code = (action) => {
  try {
    log(action());
  } catch (error) {
    log(error.code);
  }
};

fs.writeFileSync("a.txt", "héllo\n");
fs.appendFileSync("a.txt", Buffer.from("more"));
fs.writeFileSync("hex", "00ff", "hex");
log(fs.readFileSync("a.txt", "utf8"), fs.readFileSync("./hex"), fs.readFileSync(Buffer.from("hex"), { encoding: "base64" }));
log(fs.mkdirSync("d/e/f", { recursive: true }) !== undefined, fs.mkdirSync("d/e", { recursive: true }));
fs.copyFileSync("a.txt", "d/b.txt");
fs.symlinkSync("e", "d/link");
fs.linkSync("hex", "d/e/hard");
fs.renameSync("d/b.txt", "d/c.txt");
log(fs.readdirSync("d"), fs.readdirSync("d", { recursive: true }).sort(), fs.readlinkSync("d/link"));
log(fs.readdirSync("d", { withFileTypes: true }).map((it) => [it.name, it.parentPath, it.isFile(), it.isDirectory(), it.isSymbolicLink()]));
log(fs.realpathSync("d/link/hard").slice(process.cwd().replace(/\/$/, "").length), fs.existsSync("d/link"), fs.existsSync("no"));

fs.utimesSync("a.txt", 1000.5, new Date(2e12));
const stats = fs.statSync("a.txt");
log(Object.keys(stats).join(), stats instanceof fs.Stats, stats.size, stats.isFile(), stats.atimeMs, stats.mtime);
log(fs.statSync("hex").nlink, fs.lstatSync("d/link").isSymbolicLink(), fs.statSync("hex", { bigint: true }).size);
log(fs.statSync("no", { throwIfNoEntry: false }));

const fd = fs.openSync("rw", "w+");
const buffer = Buffer.alloc(6, ".");
log(fs.writeSync(fd, "0123456789"), fs.writeSync(fd, Buffer.from("abcd"), 1, 2, 4), fs.writeSync(fd, "Z", 0));
log(fs.readSync(fd, buffer, 1, 4, 3), String(buffer), fs.readSync(fd, buffer), fs.readSync(fd, buffer, { position: 8n }));
log(fs.writevSync(fd, [buffer, new Uint16Array([0x4241])]), fs.fstatSync(fd).size);
fs.ftruncateSync(fd, 3);
fs.fsyncSync(fd);
attempt(() => fs.readSync(fd, buffer, 2, 5));
attempt(() => fs.writeSync(fd, buffer, 7));
fs.closeSync(fd);
attempt(() => fs.closeSync(fd));
attempt(() => fs.readFileSync("rw", "latin1"));
attempt(() => fs.readFileSync("no"));
attempt(() => fs.readFileSync(""));
attempt(() => fs.readFileSync("d"));
attempt(() => fs.readFileSync("a.txt/x"));
attempt(() => fs.readFileSync("a\0b"));
attempt(() => fs.readFileSync());
attempt(() => fs.readFileSync("a.txt", "nonsense"));
attempt(() => fs.writeFileSync("a.txt", "", { flag: "wx" }));
attempt(() => fs.writeFileSync("a.txt", 1));
attempt(() => fs.writeFileSync("d", ""));
attempt(() => fs.openSync("a.txt", "q"));
attempt(() => fs.statSync("no"));
attempt(() => fs.accessSync("no", fs.constants.R_OK));
attempt(() => fs.mkdirSync("d"));
attempt(() => fs.mkdirSync("no/x"));
attempt(() => fs.mkdirSync("a.txt", { recursive: true }));
attempt(() => fs.readdirSync("a.txt"));
attempt(() => fs.rmdirSync("d"));
attempt(() => fs.unlinkSync("no"));
attempt(() => fs.renameSync("no", "other"));
attempt(() => fs.readlinkSync("a.txt"));
attempt(() => fs.copyFileSync("hex", "a.txt", fs.constants.COPYFILE_EXCL));
attempt(() => fs.rmSync("no"));
code(() => fs.rmSync("d"));
code(() => fs.realpathSync("no"));
code(() => process.chdir("a.txt"));
code(() => fs.readFile("a.txt"));
code(() => fs.stat(1, log));

fs.cpSync("d", "copy", { recursive: true, verbatimSymlinks: true, filter: (path) => !path.endsWith("f") });
process.chdir("copy");
log(process.cwd().endsWith("/copy"), fs.readdirSync(".", { recursive: true }).sort(), fs.readFileSync("../hex").length);
process.chdir("..");
const many = fs.mkdtempSync("many-");
for (let i = 0; i < 400; i++) fs.writeFileSync(`${many}/${"n".repeat(100)}${i}`, "");
log(many.length, new Set(fs.readdirSync(many)).size);
for (const folder of [many, "copy", "no"]) fs.rmSync(folder, { recursive: true, force: true });
fs.writeFileSync("large", "0123456789".repeat(30000));

async function promises() {
  const { open, readFile, writeFile, opendir, readdir, stat, rm } = require("fs/promises");
  await writeFile("p", "promised");
  log(await readFile("p", "utf8"), (await readFile("large")).length, (await stat("p")).size, fs.promises.stat === stat);
  await readFile("no").catch((error) => log(error.message));
  await stat(1).catch((error) => log(error.code));
  const handle = await open("p", "r+");
  log({ ...(await handle.read(Buffer.alloc(3), 0, 3, 1)) }, (await handle.write("P")).bytesWritten);
  log(await readFile(handle, "utf8"), (await handle.stat()).size, await handle.close(), handle.fd);
  await handle.stat().catch((error) => log(error.code));
  const names = [];
  for await (const entry of await opendir("d")) names.push(entry.name);
  await rm("d", { recursive: true });
  log(names.sort(), await readdir("."));
}

fs.writeFile("c", "called back", (...written) => {
  log(written);
  fs.open("c", (error, fd) => {
    fs.read(fd, Buffer.alloc(6), 0, 6, null, (error, count, bytes) => {
      log(error, count, String(bytes));
      fs.readFile(fd, "utf8", (...rest) => {
        log(rest);
        fs.close(fd);
        fs.readFile("no", (error, data) => {
          log(error.message, data);
          fs.exists("c", (found) => (log(found), promises()));
        });
      });
    });
  });
});
log("before any callback");
