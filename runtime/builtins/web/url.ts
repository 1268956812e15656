// `URL`. The kernel parses, and keeps the parts in the first eight slots as they are serialised.

/** False if the text or the base is no URL, and then the target is unchanged. */
declare function url_parse(target: JsUrl, text: string, base: string | undefined): boolean;
/** Leaves an international domain as it is, and so links no tables. */
declare function url_parse_local(target: JsUrl, text: string): boolean;
/** Runs one of the standard's setters. */
declare function url_set(target: JsUrl, part: i32, text: string): void;
/** @pure */
declare function url_domain_to_unicode(domain: string): string;
/** @pure */
declare function url_encode_file_path(path: string): string;
/**
 * Names and values, in turn.
 * @reads
 */
declare function url_parse_form(text: string): string[];
/** @reads */
declare function url_serialize_form(pairs: string[]): string | Hole;

const URL_SCHEME = 0;
const URL_USERNAME = 1;
const URL_PASSWORD = 2;
const URL_HOST = 3;
const URL_PORT = 4;
const URL_PATH = 5;
const URL_QUERY = 6;
const URL_FRAGMENT = 7;
const URL_HOST_AND_PORT = 8;

/** @kind URL */
declare class JsUrl extends Slots {
  $urlScheme: string;
  $urlUsername: string;
  $urlPassword: string;
  $urlHost: string | undefined;
  $urlPort: string;
  $urlPath: string;
  $urlQuery: string | undefined;
  $urlFragment: string | undefined;
  $urlParams: JsSearchParams | undefined;
  /** The parameters have changed since the query was written. */
  $urlQueryIsStale: boolean;
  constructor(
    prototype: JsObject,
    scheme: string,
    username: string,
    password: string,
    host: undefined,
    port: string,
    path: string,
    query: undefined,
    fragment: undefined,
    params: undefined,
    isStale: boolean,
  );
}

const UrlPrototype = {
  toString(): string {
    return urlText(thisUrl(this));
  },

  get href(): string {
    return urlText(thisUrl(this));
  },
  set href(value: unknown) {
    const url = thisUrl(this);
    const text = toString(value);
    if (!url_parse(url, text, undefined)) throwInvalidUrl(text, undefined);
    rereadQuery(url);
  },

  get origin(): string {
    const url = thisUrl(this);
    if (url.$urlScheme !== "blob") return tupleOrigin(url, " http https ws wss ftp ");
    const inner = emptyUrl(ObjectPrototype);
    return url_parse(inner, url.$urlPath, undefined) ? tupleOrigin(inner, " http https ") : "null";
  },

  get protocol(): string {
    return `${thisUrl(this).$urlScheme}:`;
  },
  set protocol(value: unknown) {
    url_set(thisUrl(this), URL_SCHEME, toString(value));
  },

  get username(): string {
    return thisUrl(this).$urlUsername;
  },
  set username(value: unknown) {
    url_set(thisUrl(this), URL_USERNAME, toString(value));
  },

  get password(): string {
    return thisUrl(this).$urlPassword;
  },
  set password(value: unknown) {
    url_set(thisUrl(this), URL_PASSWORD, toString(value));
  },

  get host(): string {
    return hostAndPort(thisUrl(this));
  },
  set host(value: unknown) {
    url_set(thisUrl(this), URL_HOST_AND_PORT, toString(value));
  },

  get hostname(): string {
    return thisUrl(this).$urlHost ?? "";
  },
  set hostname(value: unknown) {
    url_set(thisUrl(this), URL_HOST, toString(value));
  },

  get port(): string {
    return thisUrl(this).$urlPort;
  },
  set port(value: unknown) {
    url_set(thisUrl(this), URL_PORT, toString(value));
  },

  get pathname(): string {
    return thisUrl(this).$urlPath;
  },
  set pathname(value: unknown) {
    url_set(thisUrl(this), URL_PATH, toString(value));
  },

  get search(): string {
    return markedPart("?", urlQuery(thisUrl(this)) || undefined);
  },
  set search(value: unknown) {
    const url = thisUrl(this);
    url_set(url, URL_QUERY, toString(value));
    rereadQuery(url);
  },

  get searchParams(): JsObject {
    const url = thisUrl(this);
    url.$urlParams ??= new JsSearchParams(SearchParamsPrototype, url_parse_form(url.$urlQuery ?? ""), url);
    return url.$urlParams;
  },

  get hash(): string {
    return markedPart("#", thisUrl(this).$urlFragment || undefined);
  },
  set hash(value: unknown) {
    url_set(thisUrl(this), URL_FRAGMENT, toString(value));
  },

  toJSON(): string {
    return urlText(thisUrl(this));
  },
};

const UrlConstructor = $constructor("URL", 1, UrlPrototype, function (input: unknown, base: unknown): JsObject {
  const url = emptyUrl(interfacePrototype(new.target, UrlPrototype, "URL"));
  if ($argumentCount() === 0) throwMissingArgs('"url" argument');
  const text = toString(input);
  const baseText = optionalText(base);
  if (!url_parse(url, text, baseText)) throwInvalidUrl(text, baseText);
  return url;
});
$define(globalObject, { URL: UrlConstructor });

$define(UrlConstructor, {
  parse(input: unknown, base?: unknown): JsObject | null {
    if ($argumentCount() === 0) throwMissingArgs('"url" argument');
    const url = emptyUrl(UrlPrototype);
    return url_parse(url, toString(input), optionalText(base)) ? url : null;
  },
  canParse(input: unknown, base?: unknown): boolean {
    if ($argumentCount() === 0) throwMissingArgs('"url" argument');
    return url_parse(emptyUrl(ObjectPrototype), toString(input), optionalText(base));
  },
});

$define(UrlPrototype, {
  [symbolInspectCustom](depth: unknown, options: unknown, show: unknown): unknown {
    const url = thisUrl(this);
    // To name them would link more: `search` is also a method of strings, which compiles patterns.
    const keys = enumerableOwnKeys(UrlPrototype);
    const fields: JsObject = {};
    for (let i = 0; i < keys.length; i++) if (!$isCallable(url[keys[i]])) fields[keys[i]] = url[keys[i]];
    return inspectInterface(url, fields, depth, options, show);
  },
  [symbolToStringTag]: $readonly("URL"),
});

function thisUrl(receiver: unknown): JsUrl {
  if (!(receiver instanceof JsUrl)) throwTypeError("Receiver must be an instance of class URL");
  return receiver;
}

function emptyUrl(prototype: JsObject): JsUrl {
  return new JsUrl(prototype, "", "", "", undefined, "", "", undefined, undefined, undefined, false);
}

function optionalText(value: unknown): string | undefined {
  return value === undefined ? undefined : toString(value);
}

function throwInvalidUrl(text: string, base: string | undefined): never {
  const error = withCode(makeTypeError("Invalid URL"), "ERR_INVALID_URL");
  createDataProperty(error, "input", text);
  if (base !== undefined) createDataProperty(error, "base", base);
  throw error;
}

function markedPart(mark: string, part: string | undefined): string {
  return part === undefined ? "" : mark + part;
}

function hostAndPort(url: JsUrl): string {
  return (url.$urlHost ?? "") + markedPart(":", url.$urlPort || undefined);
}

/** `schemes` lists those that have one, between spaces. */
function tupleOrigin(url: JsUrl, schemes: string): string {
  return textIncludes(schemes, ` ${url.$urlScheme} `) ? `${url.$urlScheme}://${hostAndPort(url)}` : "null";
}

function urlQuery(url: JsUrl): string | undefined {
  if (url.$urlQueryIsStale) {
    url.$urlQuery = checkedText(url_serialize_form((url.$urlParams as JsSearchParams).$pairs)) || undefined;
    url.$urlQueryIsStale = false;
  }
  return url.$urlQuery;
}

function rereadQuery(url: JsUrl): void {
  url.$urlQueryIsStale = false;
  if (url.$urlParams !== undefined) url.$urlParams.$pairs = url_parse_form(url.$urlQuery ?? "");
}

function urlText(url: JsUrl): string {
  const user = url.$urlUsername + markedPart(":", url.$urlPassword || undefined);
  let start = `${url.$urlScheme}:`;
  if (url.$urlHost !== undefined) start += `//${user === "" ? "" : `${user}@`}${hostAndPort(url)}`;
  // Its path must not read as a host.
  else if (text_has_at(url.$urlPath, "//", 0)) start += "/.";
  return start + url.$urlPath + markedPart("?", urlQuery(url)) + markedPart("#", url.$urlFragment);
}
