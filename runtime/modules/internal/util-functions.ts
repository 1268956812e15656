// The small functions of `node:util`.

import { requireString } from "./arguments.ts";

export function inherits(constructor: Function, parent: Function): void {
  if (constructor === undefined || constructor === null) $invalidArgument("ctor", "of type function", constructor);
  if (parent === undefined || parent === null) $invalidArgument("superCtor", "of type function", parent);
  if (parent.prototype === undefined) $invalidArgument("superCtor.prototype", "of type object", undefined);
  $defineProperty(constructor, "super_", { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(constructor.prototype, parent.prototype);
}

export function _extend(target: object, source: unknown): object {
  return typeof source === "object" ? $assign(target, source) : target;
}

export function stripVTControlCharacters(text: string): string {
  requireString(text, "str");
  return $withoutEscapes(text);
}

export function toUSVString(value: unknown): string {
  return `${value}`.toWellFormed();
}

/** Its code and its description. */
function systemError(errno: number): string[] {
  if (typeof errno !== "number") $invalidArgument("err", "of type number", errno);
  if (errno >= 0 || !Number.isSafeInteger(errno)) $outOfRange("err", "a negative integer", errno);
  return $describeSystemError(errno).split(": ");
}

export function getSystemErrorName(errno: number): string {
  return systemError(errno)[0];
}

export function getSystemErrorMessage(errno: number): string {
  return systemError(errno)[1];
}

/** A `*` in the pattern stands for any text. */
function matchesPattern(name: string, pattern: string): boolean {
  const pieces = pattern.split("*");
  const last = pieces.pop() as string;
  if (pieces.length === 0) return name === last;
  let end = 0;
  for (const piece of pieces) {
    const start = name.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return name.startsWith(pieces[0]) && name.endsWith(last) && end <= name.length - last.length;
}

type Logger = (...values: unknown[]) => void;

export function debuglog(section: string, whenFirstUsed?: (logger: Logger) => void): Logger {
  const name = section.toUpperCase();
  const patterns = ($processModule.env.NODE_DEBUG ?? "").toUpperCase().split(",");
  const isEnabled = patterns.some((pattern) => pattern !== "" && matchesPattern(name, pattern));
  const write: Logger = (...values) => {
    const { pid } = $processModule as unknown as { pid: number };
    if (isEnabled) $standardError.write(`${name} ${pid}: ${$formatFunction(...values)}\n`);
  };
  const logger: Logger = (...values) => {
    const callback = whenFirstUsed;
    whenFirstUsed = undefined;
    if (typeof callback === "function") callback(write);
    write(...values);
  };
  for (const target of [write, logger]) {
    $defineProperty(target, "enabled", { get: () => isEnabled, configurable: true, enumerable: true });
  }
  return logger;
}
