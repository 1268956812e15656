// The default export of `node:util`. It is apart so that a program that imports by name links only what it names.

import { inspect, styleText } from "./colours.ts";
import { parseArgs } from "./parse-args.ts";
import * as small from "./util-functions.ts";
import { callbackify, deprecate, promisify } from "./wrappers.ts";

export default {
  _extend: small._extend,
  callbackify,
  debug: small.debuglog,
  debuglog: small.debuglog,
  deprecate,
  format: $formatFunction,
  styleText,
  formatWithOptions: $formatWithOptionsFunction,
  getSystemErrorName: small.getSystemErrorName,
  getSystemErrorMessage: small.getSystemErrorMessage,
  inherits: small.inherits,
  inspect,
  isArray: Array.isArray,
  isDeepStrictEqual: $isDeepStrictEqualFunction,
  promisify,
  stripVTControlCharacters: small.stripVTControlCharacters,
  toUSVString: small.toUSVString,
  types: $util_typesModule,
  parseArgs,
  TextDecoder: $TextDecoderConstructor,
  TextEncoder: $TextEncoderConstructor,
};
