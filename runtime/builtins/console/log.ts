// The `console` object, with the output that Node gives.
//
// The variants of `log` keep the inspector out of programs that print only primitives.

/** @pure */
declare function console_quote(text: string): string | Hole;

const STANDARD_OUTPUT = 1;
const STANDARD_ERROR = 2;

/** Indents a message. It is a variable so that only programs with groups link it. */
let consoleIndenter: JsFunction | undefined = undefined;
let consoleIndent: string = "";

const consoleObject = $object(ObjectPrototype);

$define(globalObject, { console: consoleObject });

$define(consoleObject, {
  /**
   * @variant logString
   * @variant logPrimitive
   * @variant logUnformatted
   * @variant logPrimitives
   */
  log(...values: unknown[]): void {
    logTo(STANDARD_OUTPUT, values);
  },
  info(...values: unknown[]): void {
    logTo(STANDARD_OUTPUT, values);
  },
  debug(...values: unknown[]): void {
    logTo(STANDARD_OUTPUT, values);
  },
  /** @variant warnPrimitives */
  warn(...values: unknown[]): void {
    logTo(STANDARD_ERROR, values);
  },
  /** @variant warnPrimitives */
  error(...values: unknown[]): void {
    logTo(STANDARD_ERROR, values);
  },
  dir(value?: unknown, options?: unknown): void {
    consoleWrite(STANDARD_OUTPUT, inspectWithOptions(value, options));
  },
  assert(condition?: unknown, ...values: unknown[]): void {
    if (condition) return;
    const titled = values.length > 0 && typeof values[0] === "string";
    const message: unknown[] = [titled ? `Assertion failed: ${values[0] as string}` : "Assertion failed"];
    for (let i = titled ? 1 : 0; i < values.length; i++) $push(message, values[i]);
    logTo(STANDARD_ERROR, message);
  },
  group(...values: unknown[]): void {
    openConsoleGroup(values);
  },
  groupCollapsed(...values: unknown[]): void {
    openConsoleGroup(values);
  },
  groupEnd(): void {
    if (consoleIndent !== "") consoleIndent = text_slice(consoleIndent, 2, consoleIndent.length);
  },
  [symbolToStringTag]: $readonly("console"),
});

function logString(text: string): void {
  consoleWrite(STANDARD_OUTPUT, text);
}

function logPrimitive(value: Primitive): void {
  consoleWrite(STANDARD_OUTPUT, primitiveText(value));
}

/** @without % */
function logUnformatted(values: Primitive[]): void {
  let message = "";
  for (let i: u32 = 0; i < values.length; i++) {
    message += (i === 0 ? "" : " ") + primitiveText($dense(values, i) as Primitive);
  }
  consoleWrite(STANDARD_OUTPUT, message);
}

function logPrimitives(values: Primitive[]): void {
  consoleWrite(STANDARD_OUTPUT, formatMessage(values, primitiveFormatter));
}

function warnPrimitives(values: Primitive[]): void {
  consoleWrite(STANDARD_ERROR, formatMessage(values, primitiveFormatter));
}

function logTo(descriptor: i32, values: unknown[]): void {
  consoleWrite(descriptor, formatMessage(values, valueFormatter));
}

function consoleWrite(descriptor: i32, text: string): void {
  const indenter = consoleIndenter;
  host_write(descriptor, indenter === undefined ? text : ($call(indenter, undefined, text) as string));
  host_write(descriptor, "\n");
}

function openConsoleGroup(label: unknown[]): void {
  if (label.length > 0) logTo(STANDARD_OUTPUT, label);
  consoleIndent += "  ";
  consoleIndenter = groupIndenter;
}

const groupIndenter = $function("", function (text: unknown): string {
  return consoleIndent + indentLaterLines(text as string, consoleIndent);
});
