// Paths, going by their text alone.

/**
 * The parts that are left once `.` and `..` are resolved, with no separator at either end.
 * @pure
 */
declare function path_normalize(path: string, keepsParents: boolean, isWindows: boolean): string;

/** Without `.`, `..` or spare slashes. */
function plainPath(path: string): string {
  const isAbsolute = text_has_at(path, "/", 0);
  return (isAbsolute ? "/" : "") + path_normalize(path, !isAbsolute, false);
}

function pathFrom(folder: string, path: string): string {
  return plainPath(text_has_at(path, "/", 0) ? path : `${folder}/${path}`);
}
