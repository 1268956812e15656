// `node:path/win32`.

export * from "../internal/path-win32.ts";
export { win32 as default, posix, win32 } from "../internal/path-objects.ts";
