// The functions of `node:url` that work with `URL`.

import { requireObject, requireString } from "./arguments.ts";
import { resolve } from "./path-posix.ts";

function refuseWindows(options: { windows?: boolean } | undefined): void {
  if (!options?.windows) return;
  const message = "The feature options.windows is unavailable in a program compiled by aotc";
  throw $codedError(TypeError.prototype, "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", message);
}

export function fileURLToPath(url: unknown, options?: { windows?: boolean }): string {
  refuseWindows(options);
  return $pathOfUrl(url);
}

export function pathToFileURL(path: string, options?: { windows?: boolean }): URL {
  requireString(path, "path");
  refuseWindows(options);
  const resolved = resolve(path);
  return new $UrlConstructor(`file://${$escapedPath(resolved)}${path.endsWith("/") && resolved !== "/" ? "/" : ""}`);
}

export function domainToASCII(domain: unknown): string {
  if (arguments.length === 0)
    throw $codedError(TypeError.prototype, "ERR_MISSING_ARGS", 'The "domain" argument must be specified');
  // A setter that fails leaves the host as it was, so two that start apart end the same only if it succeeds.
  const [first, second] = ["ws://a", "ws://b"].map((text) => new $UrlConstructor(text));
  first.hostname = second.hostname = `${domain}`;
  return first.hostname === second.hostname ? first.hostname : "";
}

export function domainToUnicode(...domain: [unknown]): string {
  return $unicodeDomain(domainToASCII(...domain));
}

export function urlToHttpOptions(url: URL): object {
  requireObject(url, "url");
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const bare = hostname?.startsWith("[") ? hostname.slice(1, -1) : hostname;
  const path = `${pathname || ""}${search || ""}`;
  return {
    __proto__: null,
    ...(url as object),
    protocol,
    hostname: bare,
    hash,
    search,
    pathname,
    path,
    href,
    ...(port !== "" && { port: Number(port) }),
    ...((username || password) && { auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}` }),
  };
}

export interface FormatOptions {
  auth?: boolean;
  fragment?: boolean;
  search?: boolean;
  unicode?: boolean;
}

export function formatUrl(url: URL, options: FormatOptions | undefined): string {
  if (!options) return url.href;
  requireObject(options, "options");
  const copy = new $UrlConstructor(url.href);
  if (!(options.auth ?? true)) copy.username = copy.password = "";
  if (!(options.fragment ?? true)) copy.hash = "";
  if (!(options.search ?? true)) copy.search = "";
  const { href, hostname, protocol } = copy;
  if (!options.unicode || hostname === "") return href;
  const start = copy.username || copy.password ? href.indexOf("@") + 1 : protocol.length + 2;
  return href.slice(0, start) + $unicodeDomain(hostname) + href.slice(start + hostname.length);
}
