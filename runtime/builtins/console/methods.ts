// The methods that the global console shares with those that `new Console` makes.

declare class ConsoleState extends Slots {
  $groupIndent: string;
  $groupStep: string;
  $consoleCounts: Cell;
  $consoleTimers: Cell;
  /** For a console that the program made: has `write(descriptor, text)` and `options(descriptor)`. */
  $consoleOutput: JsObject | undefined;
  constructor(prototype: null, indent: string, step: string, counts: Cell, timers: Cell, output: JsObject | undefined);
}

const symbolConsoleState = $privateSymbol("state");
let globalConsoleState: ConsoleState | undefined = undefined;

function consoleOf(receiver: unknown): ConsoleState {
  const own = $isObject(receiver) ? object_peek(receiver, symbolConsoleState) : undefined;
  if ($isObject(own)) return own as ConsoleState;
  globalConsoleState ??= new ConsoleState(null, "", "  ", table_new(), table_new(), undefined);
  return globalConsoleState;
}

const groupIndenter = $function("", function (text: unknown): string {
  return indentForGroups(consoleOf(undefined), text as string);
});

function indentForGroups(state: ConsoleState, text: string): string {
  return state.$groupIndent + indentLaterLines(text, state.$groupIndent);
}

function consoleOptions(state: ConsoleState, descriptor: i32): JsObject | undefined {
  const output = state.$consoleOutput;
  return output === undefined ? undefined : ($call(output.options, undefined, descriptor) as JsObject);
}

function printLine(state: ConsoleState, descriptor: i32, text: string): void {
  const output = state.$consoleOutput;
  if (output === undefined) consoleWrite(descriptor, text);
  else $call(output.write, undefined, descriptor, `${indentForGroups(state, text)}\n`);
}

function printValues(state: ConsoleState, descriptor: i32, values: unknown[]): void {
  printLine(state, descriptor, formatWithOptions(values, consoleOptions(state, descriptor)));
}

function consoleLabel(label: unknown): string {
  return label === undefined ? "default" : toString(label);
}

function warnOfLabel(message: string): void {
  emitWarning(message, "Warning", undefined);
}

function printTimer(state: ConsoleState, name: string, method: string, values: unknown[]): void {
  const start = entryOrUndefined(state.$consoleTimers, name);
  if (typeof start !== "number") return warnOfLabel(`No such label '${name}' for console.${method}()`);
  printValues(state, STANDARD_OUTPUT, joinLists(["%s: %s", name, durationText(host_monotonic() - start)], values));
}

function durationText(milliseconds: number): string {
  if (milliseconds < 1000) return `${stringToNumber(number_to_fixed(milliseconds, 3))}ms`;
  if (milliseconds < 60000) return `${number_to_fixed(milliseconds / 1000, 3)}s`;
  const seconds = number_to_fixed((milliseconds % 60000) / 1000, 3);
  const rest = seconds.length < 6 ? `0${seconds}` : seconds;
  const minutes = $math("floor", milliseconds / 60000);
  if (minutes < 60) return `${minutes}:${rest} (m:ss.mmm)`;
  return `${$math("floor", minutes / 60)}:${zeroPadded(minutes % 60, 2)}:${rest} (h:mm:ss.mmm)`;
}

const consoleDir = $function("dir", function (this: unknown, value?: unknown, options?: unknown): void {
  const state = consoleOf(this);
  const given = { customInspect: false, ...consoleOptions(state, STANDARD_OUTPUT), ...(options as JsObject) };
  printLine(state, STANDARD_OUTPUT, inspectWithOptions(value, given));
});

const consoleAssert = $function("assert", function (this: unknown, condition?: unknown, ...values: unknown[]): void {
  if (condition) return;
  const titled = values.length > 0 && typeof values[0] === "string";
  const message: unknown[] = [titled ? `Assertion failed: ${values[0] as string}` : "Assertion failed"];
  for (let i = titled ? 1 : 0; i < values.length; i++) $push(message, values[i]);
  printValues(consoleOf(this), STANDARD_ERROR, message);
});

const consoleTrace = $function("trace", function (this: unknown, ...values: unknown[]): void {
  const state = consoleOf(this);
  const message = formatWithOptions(values, consoleOptions(state, STANDARD_ERROR));
  printLine(state, STANDARD_ERROR, errorSummary("Trace", message) + trace_lines(makeError(message)));
});

const consoleGroup = $function("group", function (this: unknown, ...values: unknown[]): void {
  const state = consoleOf(this);
  if (values.length > 0) printValues(state, STANDARD_OUTPUT, values);
  state.$groupIndent += state.$groupStep;
  consoleIndenter = groupIndenter;
});

const consoleGroupEnd = $function("groupEnd", function (this: unknown): void {
  const state = consoleOf(this);
  const indent = state.$groupIndent;
  if (indent !== "") state.$groupIndent = text_slice(indent, state.$groupStep.length, indent.length);
});

const consoleCount = $function("count", function (this: unknown, label?: unknown): void {
  const state = consoleOf(this);
  const name = consoleLabel(label);
  const count = ((entryOrUndefined(state.$consoleCounts, name) as number | undefined) ?? 0) + 1;
  storeEntry(state.$consoleCounts, name, count);
  printLine(state, STANDARD_OUTPUT, `${name}: ${count}`);
});

const consoleCountReset = $function("countReset", function (this: unknown, label?: unknown): void {
  const name = consoleLabel(label);
  if (!table_delete(consoleOf(this).$consoleCounts, name)) warnOfLabel(`Count for '${name}' does not exist`);
});

const consoleTime = $function("time", function (this: unknown, label?: unknown): void {
  const timers = consoleOf(this).$consoleTimers;
  const name = consoleLabel(label);
  if (table_has(timers, name)) warnOfLabel(`Label '${name}' already exists for console.time()`);
  else storeEntry(timers, name, host_monotonic());
});

const consoleTimeLog = $function("timeLog", function (this: unknown, label?: unknown, ...values: unknown[]): void {
  printTimer(consoleOf(this), consoleLabel(label), "timeLog", values);
});

const consoleTimeEnd = $function("timeEnd", function (this: unknown, label?: unknown): void {
  const name = consoleLabel(label);
  printTimer(consoleOf(this), name, "timeEnd", []);
  table_delete(consoleOf(this).$consoleTimers, name);
});

const consoleTable = $function("table", function (this: unknown, data?: unknown, columns?: unknown): void {
  if (columns !== undefined && !isArray(columns)) throwInvalidArgType("properties", "an instance of Array", columns);
  const state = consoleOf(this);
  if (!$isObject(data) || $isCallable(data)) return printValues(state, STANDARD_OUTPUT, [data]);
  printLine(state, STANDARD_OUTPUT, tabulate(data, columns as JsObject, consoleOptions(state, STANDARD_OUTPUT)));
});

const sharedConsoleMethods = {
  dir: consoleDir,
  assert: consoleAssert,
  trace: consoleTrace,
  group: consoleGroup,
  groupEnd: consoleGroupEnd,
  count: consoleCount,
  countReset: consoleCountReset,
  time: consoleTime,
  timeLog: consoleTimeLog,
  timeEnd: consoleTimeEnd,
  table: consoleTable,
  groupCollapsed: consoleGroup,
};

$define(consoleObject, {
  ...sharedConsoleMethods,
  dirxml(...values: unknown[]): void {
    logTo(STANDARD_OUTPUT, values);
  },
  clear(): void {
    if (host_is_terminal(STANDARD_OUTPUT)) host_write(STANDARD_OUTPUT, "\x1b[1;1H\x1b[0J");
  },
  // These speak only to a debugger.
  profile(): void {},
  profileEnd(): void {},
  timeStamp(): void {},
  get Console(): unknown {
    return $coreExport("internal/console", "Console", undefined);
  },
});

/** For `runtime/modules/internal/console.ts`. */
const consoleInternals = {
  shared: sharedConsoleMethods,
  attach(console: unknown, step: unknown, output: unknown): void {
    const state = new ConsoleState(null, "", toString(step), table_new(), table_new(), output as JsObject);
    defineData(toObject(console), symbolConsoleState, state, HIDDEN);
  },
  print(console: unknown, descriptor: unknown, values: unknown): void {
    printValues(consoleOf(console), descriptor as i32, values as unknown[]);
  },
};
