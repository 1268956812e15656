// More routines as values, for the modules `path`, `url` and `util`. As in `lent.ts`, no argument is trusted.

const workingFolder = (): string => currentDirectory();
const normalParts = (path: unknown, keepsParents: unknown, isWindows: unknown): string =>
  path_normalize(toString(path), !!keepsParents, !!isWindows);

const pathOfUrl = (url: unknown): string => fileUrlToPath(url);
const escapedPath = (path: unknown): string => url_encode_file_path(toString(path));
const unicodeDomain = (domain: unknown): string => url_domain_to_unicode(toString(domain));

/** On a function whose callback gets several results: their names, for `util.promisify`. */
const symbolResultNames = $symbol("customPromisifyArgs");

const withoutEscapes = (text: unknown): string => console_strip_escapes(toString(text));
const describeSystemError = (errno: unknown): string => systemErrorText(toNumber(errno) | 0);
const warnOfDeprecation = (message: unknown, code: unknown): void =>
  emitWarning(toString(message), "DeprecationWarning", code === undefined ? undefined : toString(code));

// The standard functions for these are reflection, and would link every built-in.

const constructFor = (callee: unknown, args: unknown, newTarget: unknown): JsObject =>
  $constructWith(callee, newTarget, createListFromArrayLike(args));
const quoted = (text: unknown): string => quoteJsonString(toString(text));
const hasField = (object: unknown, key: unknown): boolean => hasOwnProperty(toObject(object), toString(key));

const copyOwnProperties = (target: unknown, source: unknown): void => {
  const keys = ownKeys(toObject(source));
  for (let i = 0; i < keys.length; i++) {
    const property = getOwnProperty(toObject(source), keys[i]);
    if (property !== undefined) definePropertyOrThrow(toObject(target), keys[i], property);
  }
};
