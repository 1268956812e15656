// The `console` object, with the output that Node gives. The rest of its methods are in `methods.ts`.
//
// The variants of `log` keep the inspector out of programs that print only primitives.

/** @pure */
declare function console_quote(text: string): string | Hole;

const STANDARD_OUTPUT = 1;
const STANDARD_ERROR = 2;

/** Indents a message. It is a variable so that only programs with groups link it. */
let consoleIndenter: JsFunction | undefined = undefined;

const consoleObject = $object(ObjectPrototype);
const consoleModule = consoleObject;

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
