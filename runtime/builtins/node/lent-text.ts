// More routines as values, for the modules `path`, `url` and `util`. Those modules pass the right types.

const workingFolder = (): string => currentDirectory();
const normalParts = (path: unknown, keepsParents: unknown, isWindows: unknown): string =>
  path_normalize(path as string, !!keepsParents, !!isWindows);

const pathOfUrl = (url: unknown): string => fileUrlToPath(url);
const escapedPath = (path: unknown): string => url_encode_file_path(path as string);
const unicodeDomain = (domain: unknown): string => url_domain_to_unicode(domain as string);

/** On a function whose callback gets several results: their names, for `util.promisify`. */
const symbolResultNames = $symbol("customPromisifyArgs");

const withoutEscapes = (text: unknown): string => console_strip_escapes(text as string);
const describeSystemError = (errno: unknown): string => systemErrorText((errno as number) | 0);
const warnOfDeprecation = (message: unknown, code: unknown): void =>
  emitWarning(toString(message), "DeprecationWarning", code as string | undefined);

// The standard functions for these are reflection, and would link every built-in.

const constructFor = (callee: unknown, args: unknown, newTarget: unknown): JsObject =>
  $constructWith(callee, newTarget, args as unknown[]);
const quoted = (text: unknown): string => quoteJsonString(text as string);
const hasField = (object: unknown, key: unknown): boolean => hasOwnProperty(object as JsObject, key as string);

const copyOwnProperties = (target: unknown, source: unknown): void => {
  const keys = ownKeys(source as JsObject);
  for (let i = 0; i < keys.length; i++) {
    const property = getOwnProperty(source as JsObject, keys[i]);
    if (property !== undefined) definePropertyOrThrow(target as JsObject, keys[i], property);
  }
};
