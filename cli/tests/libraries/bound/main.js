import { flat, inMemory, narrow, outcome } from "test:bound/mirror@1.0.0";
import echoText from "echo-text";

function show(value) {
  if (ArrayBuffer.isView(value)) return `${value.constructor.name}(${value})`;
  if (Array.isArray(value)) return `[${value.map(show).join(" ")}]`;
  if (typeof value !== "object") return typeof value === "bigint" ? `${value}n` : String(value);
  const entries = Object.entries(value).filter(([, field]) => field !== false);
  return `{${entries.map(([key, field]) => `${key}:${show(field)}`).join(" ")}}`;
}

const api = {
  describe: show,
  inMemory,
  flat,
  narrow,
  getUrl: ({ mayRead, mayWrite }) => ({ mayRead: mayWrite, mayWrite: mayRead }),
  caught(value) {
    try {
      return `ok ${outcome(value)}`;
    } catch (error) {
      return `${error instanceof Error} ${error.message} ${error.payload}`;
    }
  },
  passedOn: async (value) => outcome(value),
  check(kind) {
    if (kind === 1) throw "any value";
    if (kind === 2) throw new Error("a fault");
  },
  converted: () => [257, -1, 2.9, 2 ** 40, -1, [1, 2], new Uint8Array([7]).buffer, null, undefined],
};
export { api as "test:bound/api@1.0.0" };

export const inlinePart = { version: () => 3 };

export function sayTwice(text) {
  return echoText(text) + echoText(text.repeat(10000)).length;
}
