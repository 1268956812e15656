// CommonJS. A `require` of constant text is resolved at build time, and does not come here.

function createCommonJsModule(filename: string, path: string, isEntry: boolean): JsObject {
  return { id: isEntry ? "." : filename, path, exports: {}, filename, loaded: false };
}

function finishCommonJsModule(module: JsObject): void {
  createDataProperty(module, "loaded", true);
}

/** `require` as a value, where it can find nothing. `main` is the hole unless the entry is CommonJS. */
function createRequire(main: JsObject | Hole): JsObject {
  const value = function require(specifier: unknown): never {
    throwModuleNotFound(unknownModuleMessage(specifier));
  } as unknown as JsObject;
  createDataProperty(value, "resolve", value);
  if (!$isHole(main)) createDataProperty(value, "main", main);
  return value;
}

/** A table is a list in threes: a specifier, its path, and the function that loads it or `undefined`. */
function createTableRequire(main: JsObject | Hole, table: unknown[]): JsObject {
  const value = function require(specifier: unknown): unknown {
    const load = table[findSpecifier(table, specifier, "MODULE_NOT_FOUND") + 2] as JsFunction | undefined;
    if (load === undefined) throwModuleNotFound(unknownModuleMessage(specifier));
    return $call(load, undefined);
  } as unknown as JsObject;
  const resolve = (specifier: unknown): unknown => table[findSpecifier(table, specifier, "MODULE_NOT_FOUND") + 1];
  createDataProperty(value, "resolve", resolve);
  if (!$isHole(main)) createDataProperty(value, "main", main);
  return value;
}

function createModuleRequire(main: JsObject | Hole, table: unknown[], module: JsObject): JsObject {
  const value = createTableRequire(main, table);
  defineData(module, "require", value, WRITABLE | CONFIGURABLE);
  return value;
}

function findSpecifier(table: unknown[], specifier: unknown, code: string): number {
  for (let i = 0; i < table.length; i += 3) if (table[i] === specifier) return i;
  throw makeModuleError(unknownModuleMessage(specifier), code);
}

/** In threes: the path of a module, its URL and its table. */
const requireTables: unknown[] = [];

function addRequireTable(path: string, url: string, table: unknown[]): void {
  $push(requireTables, path);
  $push(requireTables, url);
  $push(requireTables, table);
}

const moduleModule = $object(ObjectPrototype);
$define(moduleModule, {
  createRequire(filename: unknown): JsObject {
    for (let i = 0; i < requireTables.length; i += 3) {
      if (requireTables[i] !== filename && requireTables[i + 1] !== filename) continue;
      return createTableRequire($hole, requireTables[i + 2] as unknown[]);
    }
    return createRequire($hole);
  },
});

function unknownModuleMessage(specifier: unknown): string {
  const name = typeof specifier === "string" ? specifier : "";
  return `Cannot find module '${name}': only modules that were found at build time can be loaded`;
}

function makeModuleError(message: string, code: string): JsObject {
  return withCode(makeError(message), code);
}

function withCode(error: JsObject, code: string): JsObject {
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
