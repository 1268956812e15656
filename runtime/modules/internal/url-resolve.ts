// `url.resolve`: a reference against a base, for the objects of `url.parse`.

import { Url, isSlashed, parse } from "./url-legacy.ts";

const copyOf = (url: Url): Url => $assign(new Url(), url);
const segmentsOf = (url: Url): string[] => (url.pathname ? url.pathname.split("/") : []);

function updatePath(url: Url): void {
  if (url.pathname !== null || url.search !== null) url.path = (url.pathname ?? "") + (url.search ?? "");
}

/** The reference has another protocol. If that is a slashed one, it may lack its slashes. */
function changeProtocol(result: Url, reference: Url): void {
  const { slashes } = result;
  $assign(result, reference);
  if (!isSlashed(reference.protocol)) return;
  result.slashes = slashes || reference.slashes;
  if (!reference.host && reference.protocol !== "file:") {
    const segments = segmentsOf(reference);
    const hostIndex = segments.findIndex((segment) => segment !== "");
    result.host = hostIndex < 0 ? "" : (segments.at(hostIndex) as string);
    const rest = hostIndex < 0 ? [] : segments.slice(hostIndex + 1);
    result.pathname = (rest[0] === "" ? rest : ["", ...rest]).join("/") || "/";
  }
  result.host ||= "";
  result.hostname = reference.hostname || result.host;
  updatePath(result);
}

/** Where a protocol is not slashed, `..` may climb into the host, so it is treated as the first segment. */
function moveHostIntoPath(host: string | null, segments: string[]): void {
  if (host) segments.splice(0, segments[0] === "" ? 1 : 0, host);
}

function takeHost(url: Url, host: string | undefined): void {
  const parts = host && host.indexOf("@") > 0 ? host.split("@") : undefined;
  if (parts) url.auth = parts[0];
  url.host = url.hostname = parts ? parts[1] : (host as string);
}

/** Keeps a `..` with nothing to undo only if `keepsParents`. */
function withoutDots(segments: string[], keepsParents: boolean): string[] {
  const kept: string[] = [];
  let parents = 0;
  for (const segment of segments) {
    if (segment !== "." && segment !== "..") kept.push(segment);
    else if (segment === ".." && kept.pop() === undefined) parents++;
  }
  return keepsParents ? [...Array<string>(parents).fill(".."), ...kept] : kept;
}

function mergePaths(result: Url, reference: Url): void {
  const isAbsolute = !!reference.host || !!reference.pathname?.startsWith("/");
  const isRooted = isAbsolute || !!result.pathname?.startsWith("/") || !!(result.host && reference.pathname);
  const hasHostInPath = !!result.protocol && !isSlashed(result.protocol);
  let needsRoot = isRooted;
  let segments = segmentsOf(result);
  const added = segmentsOf(reference);
  if (hasHostInPath) {
    moveHostIntoPath(result.host, segments);
    $assign(result, { host: "", hostname: "", port: null });
    if (reference.protocol) {
      moveHostIntoPath(reference.host, added);
      result.auth = null;
      $assign(reference, { host: null, hostname: null, port: null });
    }
    needsRoot &&= added[0] === "" || segments[0] === "";
  }
  if (isAbsolute) {
    if (reference.host !== null) {
      if (result.host !== reference.host) result.auth = null;
      $assign(result, { host: reference.host, port: reference.port });
    }
    if (reference.hostname !== null) {
      if (result.hostname !== reference.hostname) result.auth = null;
      result.hostname = reference.hostname;
    }
    segments = added;
  } else if (added.length > 0) {
    segments = [...segments.slice(0, -1), ...added];
  }
  if (isAbsolute || added.length > 0 || reference.search !== null) {
    $assign(result, { search: reference.search, query: reference.query });
  }
  if (!isAbsolute && added.length === 0 && reference.search !== null) {
    if (hasHostInPath) takeHost(result, segments[0]);
    return updatePath(result);
  }
  if (segments.length === 0) {
    $assign(result, { pathname: null, path: result.search ? `/${result.search}` : null });
    return;
  }

  const last = segments.at(-1);
  const isDots = last === "." || last === "..";
  const endsInSlash = last === "" || (isDots && (!!result.host || !!reference.host || segments.length > 1));
  segments = withoutDots(segments, !isRooted);
  if (needsRoot && segments[0] !== "") segments.unshift("");
  if (endsInSlash && !segments.join("/").endsWith("/")) segments.push("");
  const startsAtRoot = segments[0] === "";
  if (hasHostInPath) takeHost(result, startsAtRoot ? "" : (segments.shift() ?? ""));
  if ((needsRoot || (result.host && segments.length > 0)) && !startsAtRoot) segments.unshift("");
  $assign(result, { pathname: segments.length > 0 ? segments.join("/") : null, path: null });
  updatePath(result);
  result.auth = reference.auth || result.auth;
  result.slashes ||= reference.slashes;
}

Url.prototype.resolveObject = function (this: Url, given: string | Url): Url {
  const reference = copyOf(parse(given, false, true));
  const result = copyOf(this);
  result.hash = reference.hash;
  if (reference.slashes && !reference.protocol) {
    $assign(result, { ...reference, protocol: this.protocol });
    if (isSlashed(result.protocol) && result.hostname && !result.pathname) result.path = result.pathname = "/";
  } else if (reference.protocol && reference.protocol !== result.protocol) {
    changeProtocol(result, reference);
  } else if (reference.href !== "") {
    mergePaths(result, reference);
  }
  result.href = result.format();
  return result;
};

Url.prototype.resolve = function (this: Url, reference: string): string {
  return this.resolveObject(reference).format();
};

export function resolve(base: string, reference: string): string {
  return parse(base, false, true).resolve(reference);
}

export function resolveObject(base: string, reference: string): Url | string {
  return base ? parse(base, false, true).resolveObject(reference) : reference;
}

// Exported from here, so that whatever uses them has the two methods.
export const LegacyUrl = Url;
export const parseLegacyUrl = parse;
