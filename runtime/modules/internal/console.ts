// `console.Console`: a console that writes to given streams.

import { requireObject } from "./arguments.ts";
import { wantsColour } from "./colours.ts";

const OUTPUT = 1;
const ERRORS = 2;

interface Sink {
  isTTY?: boolean;
  write(text: string): unknown;
}

function requireSink(stream: Sink | undefined, name: string): Sink {
  if (typeof stream?.write === "function") return stream;
  throw $codedError(
    TypeError.prototype,
    "ERR_CONSOLE_WRITABLE_STREAM",
    `Console expects a writable stream instance for ${name}`,
  );
}

export function Console(this: any, given: any, errorStream?: Sink, ignoresErrors?: boolean): object | undefined {
  if (!(this instanceof Console)) return new (Console as any)(given, errorStream, ignoresErrors);
  const isStream = !given || typeof given.write === "function";
  const settings = isStream ? { stdout: given, stderr: errorStream, ignoreErrors: ignoresErrors } : given;
  const { ignoreErrors = true, colorMode = "auto", inspectOptions, groupIndentation = 2 } = settings;
  const output = requireSink(settings.stdout, "stdout");
  const errors = requireSink(settings.stderr ?? output, "stderr");
  if (colorMode !== "auto" && typeof colorMode !== "boolean") {
    $invalidValue("colorMode", colorMode, "must be one of: 'auto', true, false");
  }
  if (typeof groupIndentation !== "number") $invalidArgument("groupIndentation", "of type number", groupIndentation);
  if (!Number.isInteger(groupIndentation)) $outOfRange("groupIndentation", "an integer", groupIndentation);
  if (groupIndentation < 0 || groupIndentation > 1000)
    $outOfRange("groupIndentation", ">= 0 && <= 1000", groupIndentation);
  if (inspectOptions !== undefined) requireObject(inspectOptions, "options.inspectOptions");

  const streamOf = (descriptor: number): Sink => (descriptor === OUTPUT ? output : errors);
  $consoleInternals.attach(this, " ".repeat(groupIndentation), {
    options: (descriptor: number): object => ({
      colors: colorMode === "auto" ? wantsColour(streamOf(descriptor)) : colorMode,
      ...inspectOptions,
    }),
    write(descriptor: number, text: string): void {
      try {
        streamOf(descriptor).write(text);
      } catch (error) {
        if (!ignoreErrors) throw error;
      }
    },
  });
  for (const name of Object.keys(Console.prototype))
    $setTableEntry(this, name, ($tableEntry(this, name) as Function).bind(this));
}

function printer(descriptor: number): (this: object, ...values: unknown[]) => void {
  return function (...values) {
    $consoleInternals.print(this, descriptor, values);
  };
}

const [log, error] = [printer(OUTPUT), printer(ERRORS)];
$assign(Console.prototype, {
  log,
  info: log,
  debug: log,
  dirxml: log,
  warn: error,
  error,
  ...$consoleInternals.shared,
});
Console.prototype.clear = function (): void {};
