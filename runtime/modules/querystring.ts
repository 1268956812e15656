// `node:querystring`.

type Convert = (text: string) => string;

export function escape(value: unknown): string {
  const text = typeof value === "object" ? String(value) : `${value}`;
  if (!text.isWellFormed()) throw $assign(new URIError("URI malformed"), { code: "ERR_INVALID_URI" });
  return encodeURIComponent(text);
}

/** Takes the low byte of each code unit. A `%` without two digits stands for itself. */
export function unescapeBuffer(text: string, decodesSpaces?: boolean): Buffer {
  const bytes = Buffer.allocUnsafeSlow(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const digits = text[i] === "%" ? text.slice(i + 1, i + 3).trim() : "";
    const escaped = digits.length === 2 ? Number(`0x${digits}`) : NaN;
    bytes[length++] = escaped >= 0 ? escaped : decodesSpaces && text[i] === "+" ? 0x20 : text.charCodeAt(i);
    if (escaped >= 0) i += 2;
  }
  return bytes.subarray(0, length) as Buffer;
}

export function unescape(text: string, decodesSpaces?: boolean): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return unescapeBuffer(text, decodesSpaces).toString();
  }
}

function primitiveText(value: unknown): string {
  if (typeof value === "number") return Number.isFinite(value) ? `${value}` : "";
  return typeof value === "string" || typeof value === "bigint" || typeof value === "boolean" ? `${value}` : "";
}

export function stringify(
  object: unknown,
  separator?: string,
  equals?: string,
  options?: { encodeURIComponent?: Convert },
): string {
  if (typeof object !== "object" || object === null) return "";
  const encode = typeof options?.encodeURIComponent === "function" ? options.encodeURIComponent : querystring.escape;
  const fields: string[] = [];
  for (const [key, value] of Object.entries(object)) {
    const start = encode(key) + (equals || "=");
    for (const item of Array.isArray(value) ? value : [value]) fields.push(start + encode(primitiveText(item)));
  }
  return fields.join(separator || "&");
}

function hasEscape(text: string): boolean {
  const isDigit = (index: number): boolean =>
    index < text.length && "0123456789abcdefABCDEF".includes(text.charAt(index));
  for (let i = text.indexOf("%"); i >= 0; i = text.indexOf("%", i + 1))
    if (isDigit(i + 1) && isDigit(i + 2)) return true;
  return false;
}

export function parse(
  text: unknown,
  separator?: string,
  equals?: string,
  options?: { maxKeys?: number; decodeURIComponent?: Convert },
): object {
  const result: object = { __proto__: null };
  if (typeof text !== "string") return result;
  const custom = typeof options?.decodeURIComponent === "function" ? options.decodeURIComponent : querystring.unescape;
  const decode = (part: string): string => {
    if (custom === unescape) return hasEscape(part) ? unescape(part.replaceAll("+", " ")) : part.replaceAll("+", " ");
    try {
      return part === "" ? part : custom(part.replaceAll("+", "%20"));
    } catch {
      return unescape(part.replaceAll("+", "%20"), true);
    }
  };
  const most = typeof options?.maxKeys === "number" ? options.maxKeys : 1000;
  const mark = `${equals || "="}`;
  for (const field of text.split(`${separator || "&"}`, most > 0 && most < 2 ** 32 ? most : undefined)) {
    if (field === "") continue;
    const middle = field.indexOf(mark);
    const key = decode(middle < 0 ? field : field.slice(0, middle));
    const value = middle < 0 ? "" : decode(field.slice(middle + mark.length));
    const earlier = $tableEntry(result, key);
    if (Array.isArray(earlier)) earlier.push(value);
    else $setTableEntry(result, key, earlier === undefined ? value : [earlier, value]);
  }
  return result;
}

export { parse as decode, stringify as encode };

const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };
export default querystring;
