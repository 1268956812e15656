// The default export of `node:url`. It is apart so that a program that imports by name links only what it names.

import { domainToASCII, domainToUnicode, fileURLToPath, pathToFileURL, urlToHttpOptions } from "./url-functions.ts";
import { format } from "./url-legacy.ts";
import { LegacyUrl, parseLegacyUrl, resolve, resolveObject } from "./url-resolve.ts";

export default {
  Url: LegacyUrl,
  parse: parseLegacyUrl,
  resolve,
  resolveObject,
  format,
  URL: $UrlConstructor,
  URLSearchParams: $SearchParamsConstructor,
  domainToASCII,
  domainToUnicode,
  pathToFileURL,
  fileURLToPath,
  urlToHttpOptions,
};
