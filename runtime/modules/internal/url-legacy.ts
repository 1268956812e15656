// The `Url` objects of `url.parse`, which are older and more lenient than the URL Standard.

import { parse as parseQuery, stringify } from "../querystring.ts";
import { requireString } from "./arguments.ts";
import { type FormatOptions, domainToASCII, formatUrl } from "./url-functions.ts";

type Part = string | null;

const SLASHED_PROTOCOLS = ["http", "https", "ftp", "gopher", "file", "ws", "wss"];

/** Whether its URLs have `//` and a path of segments. The colon is optional. */
export function isSlashed(protocol: Part | undefined): boolean {
  return SLASHED_PROTOCOLS.some((name) => protocol === name || protocol === `${name}:`);
}

function invalidUrl(input: string): Error {
  return $assign(new TypeError("Invalid URL"), { code: "ERR_INVALID_URL", input });
}

const escapeCharacter = (character: string): string =>
  `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;

export class Url {
  protocol: Part = null;
  slashes: boolean | null = null;
  auth: Part = null;
  host: Part = null;
  port: Part = null;
  hostname: Part = null;
  hash: Part = null;
  search: Part = null;
  query: Part | object = null;
  pathname: Part = null;
  path: Part = null;
  href: Part = null;

  parse(text: string, parsesQuery?: boolean, slashesStartHost?: boolean): this {
    requireString(text, "url");
    // oxlint-disable-next-line no-control-regex
    const trimmed = /[^\0- \u00a0\ufeff](?:[^]*[^\0- \u00a0\ufeff])?/.exec(text)?.[0] ?? "";
    let rest = trimmed.replace(/^[^?#]*/, (start) => start.replaceAll("\\", "/"));
    const isPlainPath = !slashesStartHost && !/#|^[^?]*@/.test(rest) && /^\/\/?(?!\/)\S*$/.test(rest);
    if (isPlainPath) {
      this.takeQueryAndPath(rest, parsesQuery);
      this.path = this.href = rest;
      return this;
    }
    const protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0] ?? "";
    this.protocol = protocol.toLowerCase() || null;
    rest = rest.slice(protocol.length);
    if (this.protocol !== "javascript:") {
      const mayHaveHost = slashesStartHost || protocol !== "" || /^\/\/[^@/]+@[^@/]/.test(rest);
      if (mayHaveHost && rest.startsWith("//")) {
        this.slashes = true;
        rest = rest.slice(2);
      }
      if (this.slashes || (protocol !== "" && !isSlashed(protocol))) rest = this.takeAuthority(rest, text);
      rest = rest.replace(/[\t\n\r "'<>\\^`{|}]/g, escapeCharacter);
    }
    const hash = rest.indexOf("#");
    if (hash >= 0) this.hash = rest.slice(hash);
    this.takeQueryAndPath(hash < 0 ? rest : rest.slice(0, hash), parsesQuery);
    if (isSlashed(this.protocol) && this.hostname) this.pathname ||= "/";
    if (this.pathname || this.search) this.path = (this.pathname ?? "") + (this.search ?? "");
    this.href = this.format();
    return this;
  }

  private takeQueryAndPath(text: string, parsesQuery: boolean | undefined): void {
    const mark = text.indexOf("?");
    if (mark >= 0) this.search = text.slice(mark);
    const query = this.search?.slice(1) ?? null;
    this.query = parsesQuery ? parseQuery(query) : query;
    this.pathname = (mark < 0 ? text : text.slice(0, mark)) || null;
  }

  /** Gives what follows the host. */
  private takeAuthority(text: string, input: string): string {
    const end = text.search(/[#/?]|$/);
    const authority = text.slice(0, end).replace(/[\t\n\r]/g, "");
    const at = authority.lastIndexOf("@");
    if (at >= 0) this.auth = decodeURIComponent(authority.slice(0, at));
    const place = authority.slice(at + 1);
    const hostEnd = place.search(/[ "%';<>\\^`{|}]|$/);
    let rest = place.slice(hostEnd) + text.slice(end);
    this.host = place.slice(0, hostEnd);
    this.parseHost();
    let name = this.hostname ?? "";
    const isIpv6 = name.startsWith("[") && name.endsWith("]");
    if (!isIpv6 && name.includes(":")) $invalidValue("url", "Invalid port in url", input);
    name = name.length > 255 ? "" : name.toLowerCase();
    // oxlint-disable-next-line no-control-regex
    if (!isIpv6 && /[^\0-\x7f]/.test(name)) name = domainToASCII(name) || "%";
    // oxlint-disable-next-line no-control-regex
    if (/[\0 #%/<>?@\\^|]/.test(name) || (!isIpv6 && /[:[\]]/.test(name))) throw invalidUrl(input);
    this.host = name + (this.port ? `:${this.port}` : "");
    this.hostname = isIpv6 ? name.slice(1, -1) : name;
    if (isIpv6 && !rest.startsWith("/")) rest = `/${rest}`;
    return rest;
  }

  parseHost(): void {
    const host = this.host ?? "";
    const port = /:\d*$/.exec(host)?.[0] ?? "";
    if (port.length > 1) this.port = port.slice(1);
    if (port.length < host.length) this.hostname = host.slice(0, host.length - port.length);
  }

  format(): string {
    let host = this.host || "";
    if (!host && this.hostname) {
      const isBareIpv6 = this.hostname.includes(":") && !(this.hostname.startsWith("[") && this.hostname.endsWith("]"));
      host = (isBareIpv6 ? `[${this.hostname}]` : this.hostname) + (this.port ? `:${this.port}` : "");
    }
    if (host && this.auth) host = `${encodeURIComponent(this.auth).replaceAll("%3A", ":")}@${host}`;
    const protocol = this.protocol ? this.protocol.replace(/:?$/, ":") : "";
    let pathname = (this.pathname || "").replace(/[#?]/g, escapeCharacter);
    if (this.slashes || (host && isSlashed(protocol))) {
      host = `//${host}`;
      if (pathname && !pathname.startsWith("/")) pathname = `/${pathname}`;
    } else if (protocol === "file:") {
      host = "//";
    }
    const query = stringify(this.query);
    const search = (this.search || (query && `?${query}`)).replaceAll("#", "%23");
    const marked = (mark: string, part: Part): string => (!part || part.startsWith(mark) ? part || "" : mark + part);
    return protocol + host + pathname + marked("?", search) + marked("#", this.hash);
  }

  declare resolve: (reference: string) => string;
  declare resolveObject: (reference: string | Url) => Url;
}

export function parse(text: string | Url, parsesQuery?: boolean, slashesStartHost?: boolean): Url {
  return text instanceof Url ? text : new Url().parse(text, parsesQuery, slashesStartHost);
}

export function format(url: unknown, options?: FormatOptions): string {
  if (typeof url === "string") return parse(url).format();
  if (typeof url !== "object" || url === null) $invalidArgument("urlObject", "one of type object or string", url);
  return url instanceof $UrlConstructor ? formatUrl(url, options) : Url.prototype.format.call(url);
}
