// The table of `node:fs` and `node:fs/promises`. Each operation is written once, in its synchronous form, and
// `forms.ts` makes the other two from that. Each entry is linked only if the program has its name.

const fsModule = $object(ObjectPrototype);
const fs_promisesModule = $object(ObjectPrototype);

$define(fsModule, {
  constants: fsConstants,
  promises: fs_promisesModule,
  Dirent: DirentConstructor,
  Stats: StatsConstructor,
  fdatasyncSync: fsyncSync,
  accessSync,
  appendFileSync,
  chmodSync,
  chownSync,
  closeSync,
  copyFileSync,
  cpSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  futimesSync,
  lchownSync,
  linkSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  opendirSync,
  readSync,
  readFileSync,
  readdirSync,
  readlinkSync,
  readvSync,
  realpathSync,
  renameSync,
  rmSync,
  rmdirSync,
  statSync,
  symlinkSync,
  truncateSync,
  unlinkSync,
  utimesSync,
  writeSync,
  writeFileSync,
  writevSync,
});

const readWithCallback = $function("read", function (...given: unknown[]): void {
  const callback = takeCallback(given);
  const args = readArguments(given);
  completeRead(args[0], preparedRead(args), callingBackWith(callback, args[1]));
});
$define(readWithCallback, { [symbolResultNames]: ["bytesRead", "buffer"] });
const readvWithCallback = $function("readv", (...args: unknown[]): void => transferWithCallback(readvSync, args));
$define(readvWithCallback, { [symbolResultNames]: ["bytesRead", "buffers"] });
const writeWithCallback = $function("write", (...args: unknown[]): void => transferWithCallback(writeSync, args));
$define(writeWithCallback, { [symbolResultNames]: ["bytesWritten", "buffer"] });
const writevWithCallback = $function("writev", (...args: unknown[]): void => transferWithCallback(writevSync, args));
$define(writevWithCallback, { [symbolResultNames]: ["bytesWritten", "buffer"] });

const realpathWithCallback = $function("realpath", (...args: unknown[]): void => withCallback(realpathSync, args));
$define(realpathWithCallback, { native: (...args: unknown[]): void => withCallback(nativeRealpathSync, args) });

const existsWithCallback = $function("exists", function (path: unknown, callback: unknown): void {
  requireFunctionArg(callback, "cb");
  complete(applying(existsSync, [path]), (_: unknown, found: unknown): unknown => $call(callback, undefined, found));
});
$define(existsWithCallback, { [symbolPromisifyCustom]: (path: unknown): JsObject => withPromise(existsSync, [path]) });

$define(fsModule, {
  access: (...args: unknown[]): void => withCallback(accessSync, args),
  appendFile: (...args: unknown[]): void => withCallback(appendFileSync, args),
  chmod: (...args: unknown[]): void => withCallback(chmodSync, args),
  chown: (...args: unknown[]): void => withCallback(chownSync, args),
  copyFile: (...args: unknown[]): void => withCallback(copyFileSync, args),
  cp: (...args: unknown[]): void => withCallback(cpSync, args),
  fchmod: (...args: unknown[]): void => withCallback(fchmodSync, args),
  fchown: (...args: unknown[]): void => withCallback(fchownSync, args),
  fdatasync: (...args: unknown[]): void => withCallback(fsyncSync, args),
  fstat: (...args: unknown[]): void => withCallback(fstatSync, args),
  fsync: (...args: unknown[]): void => withCallback(fsyncSync, args),
  ftruncate: (...args: unknown[]): void => withCallback(ftruncateSync, args),
  futimes: (...args: unknown[]): void => withCallback(futimesSync, args),
  lchown: (...args: unknown[]): void => withCallback(lchownSync, args),
  link: (...args: unknown[]): void => withCallback(linkSync, args),
  lstat: (...args: unknown[]): void => withCallback(lstatSync, args),
  lutimes: (...args: unknown[]): void => withCallback(lutimesSync, args),
  mkdir: (...args: unknown[]): void => withCallback(mkdirSync, args),
  mkdtemp: (...args: unknown[]): void => withCallback(mkdtempSync, args),
  open: (...args: unknown[]): void => withCallback(openSync, args),
  opendir: (...args: unknown[]): void => withCallback(opendirSync, args),
  readdir: (...args: unknown[]): void => withCallback(readdirSync, args),
  readlink: (...args: unknown[]): void => withCallback(readlinkSync, args),
  rename: (...args: unknown[]): void => withCallback(renameSync, args),
  rm: (...args: unknown[]): void => withCallback(rmSync, args),
  rmdir: (...args: unknown[]): void => withCallback(rmdirSync, args),
  stat: (...args: unknown[]): void => withCallback(statSync, args),
  symlink: (...args: unknown[]): void => withCallback(symlinkSync, args),
  truncate: (...args: unknown[]): void => withCallback(truncateSync, args),
  unlink: (...args: unknown[]): void => withCallback(unlinkSync, args),
  utimes: (...args: unknown[]): void => withCallback(utimesSync, args),
  writeFile: (...args: unknown[]): void => withCallback(writeFileSync, args),
  readv: readvWithCallback,
  write: writeWithCallback,
  writev: writevWithCallback,
  exists: existsWithCallback,
  realpath: realpathWithCallback,
  close(fd: unknown, callback?: unknown): void {
    const raise = (error: unknown): void => {
      if (error !== null) throw error;
    };
    withCallback(closeSync, [fd, callback ?? raise]);
  },
  read: readWithCallback,
  readFile(...args: unknown[]): void {
    const done = callingBack(takeCallback(args));
    encodingOption(fileOptions(argumentAt(args, 1)), AS_BYTES);
    completeRead(args[0], applying(readFileSync, args), done);
  },
  glob: (): never => throwUnavailable("fs.glob"),
  globSync: (): never => throwUnavailable("fs.globSync"),
  statfs: (): never => throwUnavailable("fs.statfs"),
  statfsSync: (): never => throwUnavailable("fs.statfsSync"),
  unwatchFile: (): never => throwUnavailable("fs.unwatchFile"),
  watch: (): never => throwUnavailable("fs.watch"),
  watchFile: (): never => throwUnavailable("fs.watchFile"),
});

$define(fs_promisesModule, {
  constants: fsConstants,
  access: (...args: unknown[]): JsObject => withPromise(accessSync, args),
  appendFile: (...args: unknown[]): JsObject => withPromise(appendFileSync, withoutHandle(args)),
  chmod: (...args: unknown[]): JsObject => withPromise(chmodSync, args),
  chown: (...args: unknown[]): JsObject => withPromise(chownSync, args),
  copyFile: (...args: unknown[]): JsObject => withPromise(copyFileSync, args),
  cp: (...args: unknown[]): JsObject => withPromise(cpSync, args),
  lchown: (...args: unknown[]): JsObject => withPromise(lchownSync, args),
  link: (...args: unknown[]): JsObject => withPromise(linkSync, args),
  lstat: (...args: unknown[]): JsObject => withPromise(lstatSync, args),
  lutimes: (...args: unknown[]): JsObject => withPromise(lutimesSync, args),
  mkdir: (...args: unknown[]): JsObject => withPromise(mkdirSync, args),
  mkdtemp: (...args: unknown[]): JsObject => withPromise(mkdtempSync, args),
  open: (...args: unknown[]): JsObject => withPromise(openHandle, args),
  opendir: (...args: unknown[]): JsObject => withPromise(opendirSync, args),
  readdir: (...args: unknown[]): JsObject => withPromise(readdirSync, args),
  readlink: (...args: unknown[]): JsObject => withPromise(readlinkSync, args),
  realpath: (...args: unknown[]): JsObject => withPromise(nativeRealpathSync, args),
  rename: (...args: unknown[]): JsObject => withPromise(renameSync, args),
  rm: (...args: unknown[]): JsObject => withPromise(rmSync, args),
  rmdir: (...args: unknown[]): JsObject => withPromise(rmdirSync, args),
  stat: (...args: unknown[]): JsObject => withPromise(statSync, args),
  symlink: (...args: unknown[]): JsObject => withPromise(symlinkSync, args),
  truncate: (...args: unknown[]): JsObject => withPromise(truncateSync, args),
  unlink: (...args: unknown[]): JsObject => withPromise(unlinkSync, args),
  utimes: (...args: unknown[]): JsObject => withPromise(utimesSync, args),
  writeFile: (...args: unknown[]): JsObject => withPromise(writeFileSync, withoutHandle(args)),
  readFile: (...args: unknown[]): JsObject => readFileWithPromise(withoutHandle(args)),
  glob: (): never => throwUnavailable("fs.glob"),
  statfs: (): never => throwUnavailable("fs.statfs"),
  watch: (): never => throwUnavailable("fs.watch"),
});
