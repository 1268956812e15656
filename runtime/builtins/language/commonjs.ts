// CommonJS. A `require` of constant text is resolved at build time, and does not come here.

function createCommonJsModule(filename: string, path: string, isEntry: boolean): JsObject {
  return { id: isEntry ? "." : filename, path, exports: {}, filename };
}

/** `require` as a value. `main` is the hole unless the entry is CommonJS. */
function createRequire(main: JsObject | Hole): unknown {
  const value = function require(specifier: unknown): never {
    throwModuleNotFound(unknownModuleMessage(specifier));
  } as unknown as JsObject;
  if (!$isHole(main)) createDataProperty(value, "main", main);
  return value;
}

function unknownModuleMessage(specifier: unknown): string {
  return `Cannot find module '${specifier}': only modules that were found at build time can be loaded`;
}

function makeModuleError(message: string, code: string): JsObject {
  const error = makeError(message);
  createDataProperty(error, "code", code);
  return error;
}

function throwModuleNotFound(message: string): never {
  throw makeModuleError(message, "MODULE_NOT_FOUND");
}

/** What `import { name }` gets. As in Node, a getter that throws gives `undefined`. */
function commonJsExport(exports: unknown, name: string): unknown {
  if (!$isObject(exports) || !hasOwnProperty(exports, name)) return undefined;
  try {
    return exports[name];
  } catch {
    return undefined;
  }
}
