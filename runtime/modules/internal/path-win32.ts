// Windows paths, as Node treats them on other systems.

import { requireString } from "./arguments.ts";
import {
  BACKSLASH,
  type PathParts,
  extensionOf,
  isSeparator,
  joinParts,
  joinPaths,
  lastName,
  relativePath,
  requireSuffix,
  sharedCount,
  splitPath,
  withoutSuffix,
} from "./path-parts.ts";

export const sep = "\\";
export const delimiter = ";";

interface Root {
  /** A drive such as `C:`, a share such as `\\host\name`, or nothing. */
  device: string;
  isAbsolute: boolean;
  /** After the separator that ends the root, if it has one. */
  end: number;
}

const separates = (path: string, index: number): boolean => isSeparator(path, index, BACKSLASH);

function driveLength(path: string): number {
  const letter = path.charCodeAt(0) | 0x20;
  return letter >= 0x61 && letter <= 0x7a && path[1] === ":" ? 2 : 0;
}

/** The end of a run of separators, or of a name. */
function runEnd(path: string, from: number, ofSeparators: boolean): number {
  let end = from;
  while (end < path.length && separates(path, end) === ofSeparators) end++;
  return end;
}

/** With `splitsDevices`, the root of `\\.\name` and `\\?\name` ends before the name. */
function rootOf(path: string, splitsDevices: boolean): Root {
  if (driveLength(path) > 0) {
    const isAbsolute = separates(path, 2);
    return { device: path.slice(0, 2), isAbsolute, end: isAbsolute ? 3 : 2 };
  }
  if (!separates(path, 0)) return { device: "", isAbsolute: false, end: 0 };
  const hostEnd = runEnd(path, 2, false);
  const shareStart = runEnd(path, hostEnd, true);
  if (!separates(path, 1) || hostEnd === 2 || shareStart === path.length)
    return { device: "", isAbsolute: true, end: 1 };
  const host = path.slice(2, hostEnd);
  if (splitsDevices && (host === "." || host === "?")) return { device: `\\\\${host}`, isAbsolute: true, end: 4 };
  const shareEnd = runEnd(path, shareStart, false);
  const device = `\\\\${host}\\${path.slice(shareStart, shareEnd)}`;
  return { device, isAbsolute: true, end: Math.min(shareEnd + 1, path.length) };
}

export function resolve(...paths: string[]): string {
  let device = "";
  let tail = "";
  let isRooted = false;
  for (let i = paths.length - 1; i >= -1 && !(isRooted && device !== ""); i--) {
    const path = i >= 0 ? paths[i] : $workingFolder();
    requireString(path, `paths[${i}]`);
    const root = rootOf(path, true);
    if (root.device !== "" && device !== "" && root.device.toLowerCase() !== device.toLowerCase()) continue;
    device ||= root.device;
    if (isRooted) continue;
    tail = `${path.slice(root.end)}\\${tail}`;
    isRooted = root.isAbsolute;
  }
  return `${device}\\${$normalParts(tail, false, true)}`;
}

/** Whether what comes before `end` is a name such as `CON`, which Windows keeps for a device. */
function isReserved(path: string, end: number): boolean {
  const name = path.slice(0, end).toUpperCase();
  const isPort =
    name.length === 4 && (name.startsWith("COM") || name.startsWith("LPT")) && "123456789¹²³".includes(name[3]);
  return isPort || name === "CON" || name === "PRN" || name === "AUX" || name === "NUL";
}

export function normalize(path: string): string {
  requireString(path, "path");
  let { device, isAbsolute, end } = rootOf(path, true);
  const colon = path.indexOf(":");
  if (!isAbsolute && device === "" && colon > 0 && isReserved(path, colon)) {
    device = path.slice(0, colon + 1);
    end = colon + 1;
  } else if (device.length === 3 && colon > 4 && isReserved(path.slice(4), colon - 4)) {
    device = `\\\\?\\${path.slice(4, colon + 1)}`;
    end = colon + 1;
  }
  let tail = $normalParts(path.slice(end), !isAbsolute, true) || (isAbsolute ? "" : ".");
  if (tail !== "" && separates(path, path.length - 1)) tail += "\\";
  // A relative path must not come to look like a drive or a device.
  const hidesDrive = driveLength(tail) > 0 || path.endsWith(":") || path.includes(":/") || path.includes(":\\");
  if (!isAbsolute && device === "" && colon >= 0 && hidesDrive) return `.\\${tail}`;
  if (isReserved(path, colon)) return `.\\${device}${tail}`;
  return device + (isAbsolute ? "\\" : "") + tail;
}

export function isAbsolute(path: string): boolean {
  requireString(path, "path");
  return separates(path, driveLength(path));
}

export function join(...paths: string[]): string {
  let joined = joinPaths(paths, "\\");
  const first = paths.find((path) => path !== "") ?? "";
  const leading = runEnd(joined, 0, true);
  // Only the first path can start a share.
  if (leading > 1 && !(leading === 2 && runEnd(first, 0, true) === 2 && first.length > 2))
    joined = joined.slice(leading - 1);
  const hasDevice = joined.split("\\").some((name) => name.includes(":") && isReserved(name, name.indexOf(":")));
  return hasDevice ? joined.replaceAll("/", "\\") : normalize(joined);
}

export function relative(from: string, to: string): string {
  requireString(from, "from");
  requireString(to, "to");
  if (from === to) return "";
  const namesIn = (path: string): string[] => path.split("\\").filter((name) => name !== "");
  const target = resolve(to);
  const fromNames = namesIn(resolve(from).toLowerCase());
  const shared = sharedCount(fromNames, namesIn(target.toLowerCase()));
  const toNames = namesIn(target);
  const isElsewhere = shared === 0 && fromNames.length > 0 && toNames.length > 0;
  return isElsewhere ? target : relativePath(fromNames, toNames, shared, "\\");
}

export function toNamespacedPath(path: string): string {
  if (typeof path !== "string" || path === "") return path;
  const resolved = resolve(path);
  if (resolved.length <= 2) return path;
  if (driveLength(resolved) > 0) return `\\\\?\\${resolved}`;
  const isShare = resolved.startsWith("\\\\") && resolved[2] !== "?" && resolved[2] !== ".";
  return isShare ? `\\\\?\\UNC\\${resolved.slice(2)}` : resolved;
}

export function dirname(path: string): string {
  return parse(path).dir || ".";
}

export function basename(path: string, suffix: string | undefined): string {
  requireSuffix(suffix);
  requireString(path, "path");
  return withoutSuffix(path, suffix, driveLength(path), BACKSLASH);
}

export function extname(path: string): string {
  requireString(path, "path");
  return extensionOf(lastName(path, driveLength(path), BACKSLASH));
}

export function format(parts: Partial<PathParts>): string {
  return joinParts("\\", parts);
}

export function parse(path: string): PathParts {
  requireString(path, "path");
  return splitPath(path, rootOf(path, false).end, BACKSLASH);
}
