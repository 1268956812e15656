// `node:readline/promises`.

import { AbortError } from "../internal/errors.ts";
import { Lines, ask, openLines } from "../internal/lines.ts";

export class Interface extends Lines {
  constructor(...args: unknown[]) {
    super();
    openLines(this, args);
  }

  question(query: string, { signal }: { signal?: Signal } = {}): Promise<string> {
    return new Promise((resolve, reject) => ask(this, query, signal, resolve, () => reject(new AbortError(signal))));
  }
}

export function createInterface(...args: unknown[]): Interface {
  return new Interface(...args);
}

export default { Interface, createInterface };
