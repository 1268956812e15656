// `node:path`, for both sorts of path. Each function also runs on many random paths, which print as a hash.
import path, { basename, join, win32 } from "node:path";
import posix from "path/posix";
import { sep } from "node:path/win32";

console.log(path === posix, path.posix === path, win32.posix.win32 === win32, join === path.join, sep, path.delimiter);
console.log(join("a/", "../../b", "", "./c/"), path.resolve("/a", "b", "/c", "../d/"), path.relative("/a/b", "/a/c/d"));
console.log(basename("/a/b.txt", ".txt"), path.extname("a.tar.gz"), path.dirname("/a/b/"), path.parse("/a/.b.c"));
console.log(path.resolve("a") === `${process.cwd()}/a`.replace("//", "/"), path.format({ dir: "d", name: "n", ext: "e" }));
console.log(win32.join("C:/a", "..\\b"), win32.parse("\\\\host\\share\\a.b"), win32.relative("C:\\a\\B", "c:\\A\\c"));

for (const action of [() => join("a", 1), () => path.resolve("a", null), () => basename("a", 1), () => path.format("a")]) {
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message);
  }
}

let seed = 3;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
function digest(title, action) {
  let hash = 0;
  for (let i = 0; i < 400; i++) for (const character of JSON.stringify(action())) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
  console.log(title, hash);
}

const NAMES = ["/", "/", "/", "a", "B", "é€", ".", "..", ".x"];
for (const [flavour, roots, pieces] of [
  [posix, ["", "/"], NAMES],
  [win32, ["", "\\", "C:", "c:\\", "//host/share", "\\\\?\\D:\\"], [...NAMES, "\\", "\\"]],
]) {
  const tail = () => Array.from({ length: random(7) }, () => pieces[random(pieces.length)]).join("");
  const any = () => roots[random(roots.length)] + tail();
  const absolute = () => (flavour === posix ? "/" : "C:\\") + tail();
  for (const name of ["normalize", "isAbsolute", "dirname", "basename", "extname", "parse"]) digest(name, () => flavour[name](any()));
  digest("suffix", () => flavour.basename(any(), tail().slice(0, 2)));
  digest("join", () => flavour.join(any(), tail(), tail()));
  digest("resolve", () => flavour.resolve(absolute(), any(), tail()));
  digest("relative", () => flavour.relative(absolute(), absolute()));
  digest("format", () => flavour.format({ root: roots[random(2)], dir: any(), name: tail(), ext: tail() }));
  digest("toNamespacedPath", () => flavour.toNamespacedPath(absolute()));
}
