// The escape sequences that move a terminal's cursor and clear its text.

import { coded, requireFunction } from "./errors.ts";
import type { Callback } from "./stream.ts";

export interface Output {
  write(text: string, callback?: Callback): boolean;
  isTTY?: boolean;
}
type Screen = Output | null | undefined;

function send(stream: Screen, sequence: string, callback: Callback | undefined): boolean {
  if (callback !== undefined) requireFunction(callback, "callback");
  if (stream && sequence !== "") return stream.write(sequence, callback);
  if (callback) $tick(() => callback(null));
  return true;
}

export function cursorTo(stream: Screen, x: number, y?: number | Callback, callback?: Callback): boolean {
  if (typeof y === "function") return cursorTo(stream, x, undefined, y);
  if (Number.isNaN(x)) $invalidValue("x", x);
  if (Number.isNaN(y)) $invalidValue("y", y);
  if (typeof y !== "number") return send(stream, typeof x === "number" ? `\x1b[${x + 1}G` : "", callback);
  if (typeof x === "number") return send(stream, `\x1b[${y + 1};${x + 1}H`, callback);
  throw coded("ERR_INVALID_CURSOR_POS", "Cannot set cursor row without setting its column", TypeError);
}

export function moveCursor(stream: Screen, dx: number, dy: number, callback?: Callback): boolean {
  const step = (by: number, back: string, forth: string): string =>
    by ? `\x1b[${Math.abs(by)}${by < 0 ? back : forth}` : "";
  return send(stream, step(dx, "D", "C") + step(dy, "A", "B"), callback);
}

export function clearLine(stream: Screen, direction: number, callback?: Callback): boolean {
  return send(stream, `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`, callback);
}

export function clearScreenDown(stream: Screen, callback?: Callback): boolean {
  return send(stream, "\x1b[0J", callback);
}
