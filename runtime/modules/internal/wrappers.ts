// The functions of `node:util` that make one function from another.

import { requireFunction, requireString } from "./arguments.ts";

type Callable = (this: unknown, ...args: any[]) => any;

function markAsPromisified(promisified: Callable): Callable {
  $defineProperty(promisified, $symbolPromisifyCustom, { value: promisified, configurable: true });
  return promisified;
}

export function promisify(
  original: Callable & { [$symbolPromisifyCustom]?: Callable; [$symbolResultNames]?: string[] },
): Callable {
  requireFunction(original, "original");
  const custom = original[$symbolPromisifyCustom];
  if (custom) {
    requireFunction(custom, "util.promisify.custom");
    return markAsPromisified(custom);
  }
  const names = original[$symbolResultNames];
  const resultOf = (values: unknown[]): unknown => {
    if (names === undefined) return values[0];
    const result = {};
    names.forEach((name, index) => $setTableEntry(result, name, $tableEntry(values, index)));
    return result;
  };
  function promisified(this: unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error: unknown, ...values: unknown[]) =>
        error ? reject(error) : resolve(resultOf(values)),
      );
    });
  }
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  $copyOwnProperties(markAsPromisified(promisified), original);
  return promisified;
}
promisify.custom = $symbolPromisifyCustom;

export function callbackify(original: Callable): Callable {
  requireFunction(original, "original");
  function callbackified(this: unknown, ...args: any[]): void {
    const callback = args.pop();
    requireFunction(callback, "last argument");
    const fail = (reason: unknown): void => {
      const error =
        reason ||
        $assign($codedError(Error.prototype, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value"), {
          reason,
        });
      callback.call(this, error);
    };
    original.apply(this, args).then(
      (value: unknown) => $tick(() => callback.call(this, null, value)),
      (reason: unknown) => $tick(() => fail(reason)),
    );
  }
  $copyOwnProperties(callbackified, original);
  const { length, name } = original;
  if (typeof length === "number") $defineProperty(callbackified, "length", { value: length + 1 });
  if (typeof name === "string") $defineProperty(callbackified, "name", { value: `${name}Callbackified` });
  return callbackified;
}

let codesWarnedOf: Set<string> | undefined;

/** Whether this is the first warning with that code. */
function isFirstWarning(code: string | undefined): boolean {
  if (code === undefined) return true;
  codesWarnedOf ??= new Set();
  return codesWarnedOf.size < codesWarnedOf.add(code).size;
}

export function deprecate(
  original: Callable,
  message: string,
  code?: string,
  options?: { modifyPrototype?: boolean },
): Callable {
  if (code !== undefined) requireString(code, "code");
  let hasWarned = false;
  function deprecated(this: unknown, ...args: unknown[]): unknown {
    if (!hasWarned && !($processModule as { noDeprecation?: boolean }).noDeprecation) {
      hasWarned = true;
      if (isFirstWarning(code)) $warnOfDeprecation(message, code);
    }
    return new.target ? $constructFor(original, args, new.target) : original.apply(this, args);
  }
  if (options?.modifyPrototype === false) return deprecated;
  Object.setPrototypeOf(deprecated, original);
  if (original.prototype) deprecated.prototype = original.prototype;
  $defineProperty(deprecated, "length", { value: original.length });
  return deprecated;
}
