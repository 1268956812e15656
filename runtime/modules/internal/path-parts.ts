// What POSIX and Windows paths have in common. `other` is the code of a second separator, or of the slash again.

import { requireObject, requireString } from "./arguments.ts";

export const SLASH = 0x2f;
export const BACKSLASH = 0x5c;

export interface PathParts {
  root: string;
  dir: string;
  base: string;
  ext: string;
  name: string;
}

export function isSeparator(path: string, index: number, other: number): boolean {
  const code = path.charCodeAt(index);
  return code === SLASH || code === other;
}

/** Where the last name ends, before any separators. It is not below `from`. */
export function nameEnd(path: string, from: number, other: number): number {
  let end = path.length;
  while (end > from && isSeparator(path, end - 1, other)) end--;
  return end;
}

export function nameStart(path: string, from: number, end: number, other: number): number {
  let start = end;
  while (start > from && !isSeparator(path, start - 1, other)) start--;
  return start;
}

export function lastName(path: string, from: number, other: number): string {
  const end = nameEnd(path, from, other);
  return path.slice(nameStart(path, from, end, other), end);
}

export function withoutSuffix(path: string, suffix: string | undefined, from: number, other: number): string {
  const name = lastName(path, from, other);
  if (suffix === undefined || suffix === "" || suffix.length > path.length || (name === suffix && path !== suffix))
    return name;
  if (path === suffix) return "";
  if (name.endsWith(suffix)) return name.slice(0, -suffix.length);
  // Node keeps the trailing separators of a name that is only the end of the suffix.
  return suffix.endsWith(name) ? path.slice(nameEnd(path, from, other) - name.length) : name;
}

export function requireSuffix(suffix: unknown): void {
  if (suffix !== undefined) requireString(suffix, "suffix");
}

export function extensionOf(name: string): string {
  const dot = name.lastIndexOf(".");
  return dot <= 0 || name === ".." ? "" : name.slice(dot);
}

export function splitPath(path: string, rootEnd: number, other: number): PathParts {
  const end = nameEnd(path, rootEnd, other);
  const start = nameStart(path, rootEnd, end, other);
  const root = path.slice(0, rootEnd);
  const base = path.slice(start, end);
  // Node finds an extension in the `..` of `/..` alone.
  const ext = base === ".." && start === 1 && other === SLASH ? "." : extensionOf(base);
  const dir = start > rootEnd ? path.slice(0, start - 1) : root;
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

export function joinParts(separator: string, parts: Partial<PathParts>): string {
  requireObject(parts, "pathObject");
  const ext = parts.ext ? `${parts.ext[0] === "." ? "" : "."}${parts.ext}` : "";
  const base = parts.base || `${parts.name || ""}${ext}`;
  const dir = parts.dir || parts.root;
  if (!dir) return base;
  return dir === parts.root ? `${dir}${base}` : `${dir}${separator}${base}`;
}

/** The paths that are not empty, with a separator between each two. */
export function joinPaths(paths: unknown[], separator: string): string {
  let joined = "";
  for (const path of paths) {
    requireString(path, "path");
    if (path !== "") joined = joined === "" ? path : joined + separator + path;
  }
  return joined;
}

/** How many names two lists share at their start. */
export function sharedCount(from: string[], to: string[]): number {
  let count = 0;
  while (count < from.length && count < to.length && from[count] === to[count]) count++;
  return count;
}

export function relativePath(from: string[], to: string[], shared: number, separator: string): string {
  const upwards = `..${separator}`.repeat(from.length - shared);
  return shared === to.length ? upwards.slice(0, -1) : upwards + to.slice(shared).join(separator);
}
