// The global object, and the start and end of a program.

const ObjectPrototype = $object(null);
const globalObject = $object(ObjectPrototype);

$define(globalObject, {
  globalThis: globalObject,
  Infinity: $frozen(Infinity),
  NaN: $frozen(NaN),
  undefined: $frozen(undefined),
  eval(source: unknown): unknown {
    if (typeof source === "string") throwNoCodeFromText();
    return source;
  },
});

/** What the program exits with if it runs to its end. */
let exitStatus: i32 = 0;

/** Runs whatever is left to do. It is set by all that can leave something, so that other programs link none of it. */
let eventLoop: JsFunction | undefined = undefined;
/** Set once `process` has listeners. It ends the program, and is given what was thrown if anything was. */
let supervisor: JsFunction | undefined = undefined;

function main(): void {
  host_start();
  try {
    $program();
    if (eventLoop === undefined) runJobs();
    if (eventLoop !== undefined) $call(eventLoop as JsFunction, undefined);
  } catch (thrown) {
    if (supervisor !== undefined) $call(supervisor as JsFunction, undefined, thrown);
    reportFatal(thrown);
    exitStatus = 1;
  }
  host_exit(exitStatus);
}

function reportFatal(thrown: unknown): void {
  host_write(2, "Uncaught ");
  if (inline_throws_primitives() && !$isObject(thrown)) host_write(2, describe(thrown));
  else reportUncaught(thrown as JsObject);
  host_write(2, "\n");
}

function getGlobal(key: i32, cache: i32, required: boolean): unknown {
  const value = inline_object_get_named(globalObject, key, cache);
  return $isHole(value) || (value === undefined && required) ? getGlobalSlowly(key, value) : value;
}

function getGlobalSlowly(key: i32, found: unknown): unknown {
  if ($isHole(found)) return finishGetNamed(globalObject, key);
  const name = object_key_at(key) as string;
  if (!hasProperty(globalObject, name)) throwReferenceError(name + " is not defined");
  return undefined;
}
