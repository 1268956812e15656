// `AssertionError`, and the message that each kind of comparison gets.

import { diff } from "./diff.ts";

export interface Failure {
  message?: unknown;
  actual?: unknown;
  expected?: unknown;
  operator?: string;
}

/** Two values that are together no longer than this go on one line. */
const MAX_INLINE = 12;
const LINE_WIDTH = 80;
const MAX_LINES = 50;
const MAX_LOOSE_LENGTH = 512;

export function show(value: unknown): string {
  return $inspectFunction(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    sorted: true,
    getters: true,
  });
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function areBothReferences(actual: unknown, expected: unknown): boolean {
  return (isObject(actual) && isObject(expected)) || (typeof actual === "function" && typeof expected === "function");
}

function twoLines(actual: unknown, expected: unknown, left: string, right: string): string {
  const quotes = 2 * (Number(typeof actual === "string") + Number(typeof expected === "string"));
  const areZeros = actual === 0 && expected === 0;
  if (left.length + right.length - quotes <= MAX_INLINE && !areZeros) return `\n\n${left} !== ${right}\n`;
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  const hasMark = at > 2 && at < left.length && left.length + right.length <= LINE_WIDTH;
  return `\n+ actual - expected\n\n+ ${left}\n- ${right}\n${hasMark ? `${" ".repeat(at + 2)}^\n` : ""}`;
}

function whyUnequal({ actual, expected, operator, message }: Failure): string {
  const [left, right] = [show(actual), show(expected)];
  const [leftLines, rightLines] = [left.split("\n"), right.split("\n")];
  let heading = `Expected values to be strictly ${operator === "strictEqual" ? "equal" : "deep-equal"}:`;
  if (operator === "strictEqual" && areBothReferences(actual, expected))
    heading = 'Expected "actual" to be reference-equal to "expected":';
  if (leftLines.length === 1 && rightLines.length === 1 && !(isObject(actual) && isObject(expected))) {
    return (message || heading) + twoLines(actual, expected, left, right);
  }
  if (left === right) {
    const isLong = leftLines.length > MAX_LINES;
    const body = isLong ? `... Skipped lines\n${leftLines.slice(0, MAX_LINES).join("\n")}\n...}` : left;
    return `${message || "Values have same structure but are not reference-equal:"}\n\n${body}\n`;
  }
  const { text, isShortened } = diff(leftLines, rightLines, isObject(actual));
  return `${message || heading}\n+ actual - expected${isShortened ? "\n... Skipped lines" : ""}\n\n${text}\n`;
}

function whyEqual({ actual, operator }: Failure): string {
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === "notStrictEqual") {
    heading =
      Object(actual) === actual
        ? 'Expected "actual" not to be reference-equal to "expected":'
        : 'Expected "actual" to be strictly unequal to:';
  }
  const lines = show(actual).split("\n");
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? "\n\n" : " "}${lines[0]}`;
  return `${heading}\n\n${(lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 4), "..."] : lines).join("\n")}\n`;
}

function whyLoose({ actual, expected, operator }: Failure): string {
  const brief = (text: string): string =>
    text.length > MAX_LOOSE_LENGTH ? `${text.slice(0, MAX_LOOSE_LENGTH - 3)}...` : text;
  const [left, right] = [brief(show(actual)), brief(show(expected))];
  if (operator === "deepEqual")
    return `Expected values to be loosely deep-equal:\n\n${left}\n\nshould loosely deep-equal\n\n${right}`;
  if (operator !== "notDeepEqual") return `${left} ${operator} ${right}`;
  if (left === right) return `Expected "actual" not to be loosely deep-equal to:\n\n${left}`;
  return `Expected values not to be loosely deep-equal:\n\n${left}\n\nshould not loosely deep-equal\n\n${right}`;
}

/** Two errors are shown without their stacks, which would always differ. */
function withoutStack(error: Error): Error {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  Object.defineProperty(copy, "message", { value: error.message });
  if (Object.hasOwn(error, "cause")) Object.defineProperty(copy, "cause", { value: error.cause });
  return copy;
}

export function explain(failure: Failure): string {
  const { actual, expected, operator, message } = failure;
  const isStrict = operator === "strictEqual" || operator === "deepStrictEqual";
  if (message !== undefined && message !== null) return isStrict ? whyUnequal(failure) : String(message);
  if (actual instanceof Error && expected instanceof Error) {
    failure = { actual: withoutStack(actual), expected: withoutStack(expected), operator };
  }
  if (isStrict) return whyUnequal(failure);
  return operator === "notStrictEqual" || operator === "notDeepStrictEqual" ? whyEqual(failure) : whyLoose(failure);
}

export class AssertionError extends Error {
  declare generatedMessage: boolean;
  declare code: string;
  declare actual: unknown;
  declare expected: unknown;
  declare operator: string | undefined;
  declare diff: string;

  constructor(failure: Failure) {
    if (!isObject(failure)) $invalidArgument("options", "of type object", failure);
    super(explain(failure));
    this.generatedMessage = !failure.message;
    // The stack's first line has the code too.
    Object.defineProperty(this, "name", { value: "AssertionError", writable: true, configurable: true });
    this.stack = this.toString() + (this.stack?.match(/(\n {4}at .*)*$/)?.[0] ?? "");
    this.code = "ERR_ASSERTION";
    this.actual = failure.actual;
    this.expected = failure.expected;
    this.operator = failure.operator;
    this.diff = "simple";
  }

  override toString(): string {
    return `${this.name} [ERR_ASSERTION]: ${this.message}`;
  }
}
