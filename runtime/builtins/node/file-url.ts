// Between the URLs of files and their paths. This links neither `URL` nor the tables for international domains.

/** As Node does, this takes any object that looks like a `URL`, and not like what `url.parse` gives. */
function isUrlLike(value: unknown): value is JsObject {
  return $isObject(value) && !!value.href && !!value.protocol && value.auth === undefined && value.path === undefined;
}

function fileUrlToPath(value: unknown): string {
  if (isUrlLike(value)) return pathOfFileUrl(value.protocol === "file:", value.hostname, toString(value.pathname));
  if (typeof value !== "string") throwInvalidArgType("path", "of type string or an instance of URL", value);
  const url = emptyUrl(ObjectPrototype);
  if (!url_parse_local(url, value)) throwInvalidUrl(value, undefined);
  return pathOfFileUrl(url.$urlScheme === "file", url.$urlHost, url.$urlPath);
}

function pathOfFileUrl(isFile: boolean, host: unknown, path: string): string {
  if (!isFile) throw makeCodedTypeError("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (host !== "") {
    throw makeCodedTypeError("ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty on linux');
  }
  if (textIncludes(path, "%2f") || textIncludes(path, "%2F")) {
    throw makeCodedTypeError("ERR_INVALID_FILE_URL_PATH", "File URL path must not include encoded / characters");
  }
  return checkedURI(text_decode_uri(path, false));
}
