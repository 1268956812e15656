// Paths and file URLs, for `fs`.

/** Without `.`, `..` or spare slashes. */
function plainPath(path: string): string {
  const isAbsolute = text_has_at(path, "/", 0);
  const parts = text_split(path, "/", 4294967295);
  const kept: string[] = [];
  for (let i = 0; i < parts.length; i++) {
    if (parts[i] === "" || parts[i] === ".") continue;
    if (parts[i] === ".." && kept.length > 0 && kept[kept.length - 1] !== "..") inline_array_drop_last(kept);
    else if (parts[i] !== ".." || !isAbsolute) $push(kept, parts[i]);
  }
  return (isAbsolute ? "/" : "") + checkedText(array_join(kept, "/"));
}

function pathFrom(folder: string, path: string): string {
  return plainPath(text_has_at(path, "/", 0) ? path : `${folder}/${path}`);
}

function pathOfFileUrl(url: JsObject): string {
  if (url.protocol !== "file:") throw makeCodedTypeError("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (url.hostname !== "") {
    throw makeCodedTypeError("ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty on linux');
  }
  const path = toString(url.pathname);
  if (textIncludes(path, "%2f") || textIncludes(path, "%2F")) {
    throw makeCodedTypeError("ERR_INVALID_FILE_URL_PATH", "File URL path must not include encoded / characters");
  }
  return text_decode_uri(path, false) ?? throwURIError("URI malformed");
}
