// `node:readline`.

import { callable } from "./internal/callable.ts";
import { clearLine, clearScreenDown, cursorTo, moveCursor } from "./internal/cursor.ts";
import { coded } from "./internal/errors.ts";
import { Lines, ask, openLines } from "./internal/lines.ts";
import promises from "./readline/promises.ts";

type Answer = (line: string) => void;

class InterfaceMethods extends Lines {
  question(query: string, options?: { signal?: Signal } | Answer, answer?: Answer): void {
    if (typeof options === "function") ask(this, query, undefined, options);
    else if (typeof answer === "function") ask(this, query, options?.signal, answer);
  }
}

$defineProperty(InterfaceMethods.prototype.question, $symbolPromisifyCustom, {
  value: promises.Interface.prototype.question,
});

export const Interface = callable(InterfaceMethods, function Interface(...args: unknown[]): Lines | void {
  if (!(this instanceof InterfaceMethods)) return createInterface(...args);
  openLines(this, args);
});

export function createInterface(...args: unknown[]): Lines {
  return Reflect.construct(Interface, args);
}

export function emitKeypressEvents(): never {
  throw coded("ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", "aotc does not provide readline.emitKeypressEvents");
}

export { clearLine, clearScreenDown, cursorTo, moveCursor, promises };
export default {
  Interface,
  clearLine,
  clearScreenDown,
  createInterface,
  cursorTo,
  emitKeypressEvents,
  moveCursor,
  promises,
};
