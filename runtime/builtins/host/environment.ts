// `process.env`. It is read as any object is, but the kernel leaves each change to it to `changeVariables`, as it would
// to a proxy. A real proxy would link far more.

declare function variables_new(prototype: JsObject): JsObject;
/** Adds or replaces a variable. */
declare function variables_put(variables: JsObject, name: string, value: string): void;

const VariablesPrototype = $object(ObjectPrototype);

let processEnvironment: JsObject | undefined = undefined;

function environmentObject(): JsObject {
  if (processEnvironment !== undefined) return processEnvironment;
  const variables = variables_new(VariablesPrototype);
  const entries = host_environment();
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const split = text_index_of(entry, "=", 0);
    if (split > 0) variables_put(variables, text_slice(entry, 0, split), text_slice(entry, split + 1, entry.length));
  }
  variablesBehaviour = changeVariables;
  processEnvironment = variables;
  return variables;
}

/** What `callProxy` calls, with `process.env` as `this`. */
const changeVariables = $function("", function (this: unknown, trap: unknown, key: unknown, given: unknown): boolean {
  if (trap === TRAP_DELETE) {
    if (key === "TZ") date_change_zone(undefined);
    return object_delete(this as JsObject, key as Key);
  }
  const value = trap === TRAP_SET ? given : definedVariable(given as Descriptor);
  const name = variableText(key);
  const text = variableText(value);
  // The system refuses such names, and Node says nothing.
  if (name === "" || text_index_of(name, "=", 0) >= 0) return true;
  if (name === "TZ") date_change_zone(text);
  variables_put(this as JsObject, name, text);
  return true;
});

function definedVariable(descriptor: Descriptor): unknown {
  const value = descriptor.$descriptorValue;
  if (descriptor.$descriptorFlags === PLAIN && !$isHole(value)) return value;
  const problem = grants(descriptor, ACCESSOR)
    ? "does not accept an accessor(getter/setter) descriptor"
    : "only accepts a configurable, writable, and enumerable data descriptor";
  throw withCode(makeErrorWith(TypeErrorPrototype, "'process.env' " + problem), "ERR_INVALID_OBJECT_DEFINE_PROPERTY");
}

/** As the system would hold it: in UTF-8, and up to the first zero. */
function variableText(value: unknown): string {
  const text = text_to_well_formed(toString(value));
  const end = text_index_of(text, "\0", 0);
  return end < 0 ? text : text_slice(text, 0, end);
}
