// `node:path/posix`.

export * from "../internal/path-posix.ts";
export { posix as default, posix, win32 } from "../internal/path-objects.ts";
