// The specification's evaluation of cyclic modules, for programs whose order of modules is not known at build time.

const MODULE_LINKED = 0;
const MODULE_EVALUATING = 1;
const MODULE_WAITING = 2;
const MODULE_EVALUATED = 3;

declare class ModuleRecord extends Slots {
  /** `undefined` if the module need not run. */
  $moduleBody: JsFunction | undefined;
  $moduleAwaits: boolean;
  $moduleImports: ModuleRecord[];
  /** The modules that wait for this one. */
  $moduleParents: ModuleRecord[];
  $moduleStatus: i32;
  /** The hole unless it has failed. */
  $moduleError: unknown;
  /** The lowest place on the stack that it can reach. */
  $moduleAncestor: number;
  $modulePending: number;
  /** Its turn among the asynchronous modules, or zero. */
  $moduleTurn: number;
  $moduleRoot: ModuleRecord | undefined;
  $modulePromise: JsPromise | undefined;
  constructor(
    prototype: null,
    body: JsFunction | undefined,
    awaits: boolean,
    imports: ModuleRecord[],
    parents: ModuleRecord[],
    status: i32,
    error: Hole,
    ancestor: number,
    pending: number,
    turn: number,
    root: undefined,
    promise: undefined,
  );
}

let moduleTurns: number = 0;

function createModule(body: JsFunction | undefined, awaits: boolean): ModuleRecord {
  return new ModuleRecord(null, body, awaits, [], [], MODULE_LINKED, $hole, 0, 0, 0, undefined, undefined);
}

function addModuleImport(module: ModuleRecord, imported: ModuleRecord): void {
  $push(module.$moduleImports, imported);
}

/** An asynchronous failure is reported as a rejection that nobody handles. */
function runEntryModule(module: ModuleRecord): void {
  evaluateModule(module);
  if (module.$moduleStatus === MODULE_WAITING) awaitEntry(modulePromise(module));
}

function requireModule(module: ModuleRecord, namespace: JsObject): JsObject {
  if (module.$moduleStatus === MODULE_EVALUATING) {
    throw makeModuleError("Cannot require() an ES module in a cycle", "ERR_REQUIRE_CYCLE_MODULE");
  }
  evaluateModule(module);
  if (module.$moduleStatus === MODULE_WAITING) {
    throw makeModuleError("require() cannot be used on an ESM graph with top-level await", "ERR_REQUIRE_ASYNC_MODULE");
  }
  return namespace;
}

function importModule(
  module: ModuleRecord,
  namespace: JsObject,
  url: string,
  isJson: boolean,
  asJson: boolean,
): JsObject {
  if (isJson !== asJson) {
    const fault = isJson ? 'needs an import attribute of "type: json"' : 'is not of type "json"';
    const code = isJson ? "ERR_IMPORT_ATTRIBUTE_MISSING" : "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE";
    return failedImport(withCode(makeTypeError(`Module "${url}" ${fault}`), code));
  }
  const result = newPromise(PromisePrototype);
  enqueueJob((): void => {
    try {
      evaluateModule(module);
      performPromiseThen(modulePromise(module), (): unknown => namespace, undefined, result);
    } catch (error) {
      rejectPromise(result, error);
    }
  });
  return result;
}

/** Gives the first operand of `import()` as text, or else the promise of the call. */
function importedName(specifier: unknown): string | JsObject {
  try {
    return `${specifier}`;
  } catch (error) {
    return failedImport(error);
  }
}

/** Says whether the second operand of `import()` asks for JSON, or else gives the promise of the call. */
function importsJson(options?: unknown): boolean | JsObject {
  try {
    if (options === undefined) return false;
    if (!$isObject(options)) throwTypeError("The second argument of import() must be an object");
    const attributes = options.with;
    if (attributes === undefined) return false;
    if (!$isObject(attributes)) throwTypeError("The 'options.with' must be an object");
    const entries = enumerableOwnProperties(attributes, true) as unknown[][];
    for (let i = 0; i < entries.length; i++) {
      if (typeof entries[i][1] !== "string") throwTypeError("Import attribute value must be a string");
      if (entries[i][0] !== "type" || entries[i][1] !== "json") {
        const error = makeTypeError('The only import attribute that is supported is type: "json"');
        throw withCode(error, "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED");
      }
    }
    return entries.length > 0;
  } catch (error) {
    return failedImport(error);
  }
}

function importUnknownModule(name: string): JsObject {
  return failedImport(makeModuleError(unknownModuleMessage(name), "ERR_MODULE_NOT_FOUND"));
}

function importFaultyModule(message: string): JsObject {
  return failedImport(makeSyntaxError(message));
}

function failedImport(error: unknown): JsObject {
  const result = newPromise(PromisePrototype);
  rejectPromise(result, error);
  return result;
}

function createImportMeta(filename: string, dirname: string, url: string, main: boolean, table: unknown[]): JsObject {
  const resolve = (specifier: unknown): unknown => table[findSpecifier(table, specifier, "ERR_MODULE_NOT_FOUND") + 1];
  return { __proto__: null, dirname, filename, main, resolve, url };
}

/** Settles when the module's cycle has run. It has been started, and has not failed. */
function modulePromise(module: ModuleRecord): JsPromise {
  const root = module.$moduleRoot ?? module;
  if (root.$modulePromise === undefined) {
    root.$modulePromise = newPromise(PromisePrototype);
    if (root.$moduleStatus === MODULE_EVALUATED) resolvePromise(root.$modulePromise, undefined);
  }
  return root.$modulePromise;
}

/** Runs what can run at once, and throws what that throws. */
function evaluateModule(module: ModuleRecord): void {
  const stack: ModuleRecord[] = [];
  try {
    evaluateInnerModule(module.$moduleRoot ?? module, stack);
  } catch (error) {
    for (let i = 0; i < stack.length; i++) {
      if (stack[i].$moduleStatus !== MODULE_EVALUATING) continue;
      stack[i].$moduleStatus = MODULE_EVALUATED;
      stack[i].$moduleError = error;
    }
    throw error;
  }
}

/** InnerModuleEvaluation. The stack only grows: those on it that are no longer evaluating count as popped. */
function evaluateInnerModule(module: ModuleRecord, stack: ModuleRecord[]): void {
  if (!$isHole(module.$moduleError)) throw module.$moduleError;
  if (module.$moduleStatus !== MODULE_LINKED) return;
  const index = stack.length;
  module.$moduleStatus = MODULE_EVALUATING;
  module.$moduleAncestor = index;
  $push(stack, module);
  for (let i = 0; i < module.$moduleImports.length; i++) {
    let imported: ModuleRecord = module.$moduleImports[i];
    evaluateInnerModule(imported, stack);
    if (imported.$moduleStatus === MODULE_EVALUATING) {
      module.$moduleAncestor = $math("min", module.$moduleAncestor, imported.$moduleAncestor);
    } else {
      imported = imported.$moduleRoot ?? imported;
      if (!$isHole(imported.$moduleError)) throw imported.$moduleError;
    }
    if (imported.$moduleTurn !== 0) {
      module.$modulePending++;
      $push(imported.$moduleParents, module);
    }
  }
  if (module.$modulePending > 0 || module.$moduleAwaits) module.$moduleTurn = ++moduleTurns;
  if (module.$modulePending === 0) runModuleBody(module);
  if (module.$moduleAncestor !== index) return;
  for (let i = index; i < stack.length; i++) {
    const member = stack[i];
    if (member.$moduleStatus !== MODULE_EVALUATING) continue;
    member.$moduleStatus = member.$moduleTurn === 0 ? MODULE_EVALUATED : MODULE_WAITING;
    member.$moduleRoot = module;
  }
}

function runModuleBody(module: ModuleRecord): void {
  if (module.$moduleBody === undefined) return;
  const result = $call(module.$moduleBody, undefined);
  if (!module.$moduleAwaits) return;
  const rejected = (error: unknown): void => rejectModule(module, error);
  performPromiseThen(result as JsPromise, (): void => fulfilModule(module), rejected, newPromise(PromisePrototype));
}

function finishModule(module: ModuleRecord): void {
  module.$moduleTurn = 0;
  module.$moduleStatus = MODULE_EVALUATED;
  if (module.$modulePromise !== undefined) resolvePromise(module.$modulePromise, undefined);
}

/** AsyncModuleExecutionFulfilled. */
function fulfilModule(module: ModuleRecord): void {
  if (module.$moduleStatus === MODULE_EVALUATED) return;
  finishModule(module);
  const ready: ModuleRecord[] = [];
  gatherReadyModules(module, ready);
  for (let i = 0; i < ready.length; i++) {
    const parent = ready[i];
    if (parent.$moduleStatus === MODULE_EVALUATED) continue;
    try {
      runModuleBody(parent);
      if (!parent.$moduleAwaits) finishModule(parent);
    } catch (error) {
      rejectModule(parent, error);
    }
  }
}

/** GatherAvailableAncestors, keeping the list in order of turns. */
function gatherReadyModules(module: ModuleRecord, ready: ModuleRecord[]): void {
  for (let i = 0; i < module.$moduleParents.length; i++) {
    const parent = module.$moduleParents[i];
    if (!$isHole((parent.$moduleRoot ?? parent).$moduleError) || --parent.$modulePending > 0) continue;
    let place = ready.length;
    $push(ready, parent);
    for (; place > 0 && ready[place - 1].$moduleTurn > parent.$moduleTurn; place--) ready[place] = ready[place - 1];
    ready[place] = parent;
    if (!parent.$moduleAwaits) gatherReadyModules(parent, ready);
  }
}

/** AsyncModuleExecutionRejected. */
function rejectModule(module: ModuleRecord, error: unknown): void {
  if (module.$moduleStatus === MODULE_EVALUATED) return;
  module.$moduleStatus = MODULE_EVALUATED;
  module.$moduleError = error;
  if (module.$modulePromise !== undefined) rejectPromise(module.$modulePromise, error);
  for (let i = 0; i < module.$moduleParents.length; i++) rejectModule(module.$moduleParents[i], error);
}
