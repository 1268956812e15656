// `node:url`.

export { URL, URLSearchParams } from "./internal/url-classes.ts";
export {
  domainToASCII,
  domainToUnicode,
  fileURLToPath,
  pathToFileURL,
  urlToHttpOptions,
} from "./internal/url-functions.ts";
export { format } from "./internal/url-legacy.ts";
export { default } from "./internal/url-object.ts";
export { LegacyUrl as Url, parseLegacyUrl as parse, resolve, resolveObject } from "./internal/url-resolve.ts";
