// The two objects of `node:path`, each of which has both as properties.

import * as posixPaths from "./path-posix.ts";
import * as windowsPaths from "./path-win32.ts";

export const win32 = {
  resolve: windowsPaths.resolve,
  normalize: windowsPaths.normalize,
  isAbsolute: windowsPaths.isAbsolute,
  join: windowsPaths.join,
  relative: windowsPaths.relative,
  toNamespacedPath: windowsPaths.toNamespacedPath,
  dirname: windowsPaths.dirname,
  basename: windowsPaths.basename,
  extname: windowsPaths.extname,
  format: windowsPaths.format,
  parse: windowsPaths.parse,
  sep: windowsPaths.sep,
  delimiter: windowsPaths.delimiter,
  win32: {},
  posix: {},
};

export const posix = {
  resolve: posixPaths.resolve,
  normalize: posixPaths.normalize,
  isAbsolute: posixPaths.isAbsolute,
  join: posixPaths.join,
  relative: posixPaths.relative,
  toNamespacedPath: posixPaths.toNamespacedPath,
  dirname: posixPaths.dirname,
  basename: posixPaths.basename,
  extname: posixPaths.extname,
  format: posixPaths.format,
  parse: posixPaths.parse,
  sep: posixPaths.sep,
  delimiter: posixPaths.delimiter,
  win32,
  posix: {},
};

win32.win32 = win32;
win32.posix = posix.posix = posix;
