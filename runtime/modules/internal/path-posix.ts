// POSIX paths.

import { requireString } from "./arguments.ts";
import {
  type PathParts,
  SLASH,
  extensionOf,
  joinParts,
  joinPaths,
  lastName,
  nameEnd,
  nameStart,
  relativePath,
  requireSuffix,
  sharedCount,
  splitPath,
  withoutSuffix,
} from "./path-parts.ts";

export const sep = "/";
export const delimiter = ":";

export function resolve(...paths: string[]): string {
  let joined = "";
  for (let i = paths.length - 1; i >= 0; i--) {
    const path = paths[i];
    if (typeof path !== "string") requireString(path, `paths[${i}]`);
    joined = `${path}/${joined}`;
    if (path.charCodeAt(0) === SLASH) return `/${$normalParts(joined, false, false)}`;
  }
  return `/${$normalParts(`${$workingFolder()}/${joined}`, false, false)}`;
}

export function normalize(path: string): string {
  const root = isAbsolute(path) ? "/" : "";
  const parts = $normalParts(path, root === "", false);
  if (parts === "" && root !== "") return root;
  return root + (parts || ".") + (path.endsWith("/") ? "/" : "");
}

export function isAbsolute(path: string): boolean {
  requireString(path, "path");
  return path.charCodeAt(0) === SLASH;
}

export function join(...paths: string[]): string {
  return normalize(joinPaths(paths, "/"));
}

function namesIn(path: string): string[] {
  const resolved = resolve(path);
  return resolved === "/" ? [] : resolved.slice(1).split("/");
}

export function relative(from: string, to: string): string {
  requireString(from, "from");
  requireString(to, "to");
  if (from === to) return "";
  const fromNames = namesIn(from);
  const toNames = namesIn(to);
  return relativePath(fromNames, toNames, sharedCount(fromNames, toNames), "/");
}

export function toNamespacedPath(path: string): string {
  return path;
}

export function dirname(path: string): string {
  const root = isAbsolute(path) ? "/" : "";
  const start = nameStart(path, root.length, nameEnd(path, root.length, SLASH), SLASH);
  if (start <= root.length) return root || ".";
  return start === 2 && root !== "" ? "//" : path.slice(0, start - 1);
}

export function basename(path: string, suffix: string | undefined): string {
  requireSuffix(suffix);
  requireString(path, "path");
  return withoutSuffix(path, suffix, 0, SLASH);
}

export function extname(path: string): string {
  requireString(path, "path");
  return extensionOf(lastName(path, 0, SLASH));
}

export function format(parts: Partial<PathParts>): string {
  return joinParts("/", parts);
}

export function parse(path: string): PathParts {
  return splitPath(path, isAbsolute(path) ? 1 : 0, SLASH);
}
