// `node:util`.

export { inspect, styleText } from "./internal/colours.ts";
export { parseArgs } from "./internal/parse-args.ts";
export * from "./internal/util-functions.ts";
export { debuglog as debug } from "./internal/util-functions.ts";
export { default } from "./internal/util-object.ts";
export * from "./internal/util-values.ts";
export { callbackify, deprecate, promisify } from "./internal/wrappers.ts";
