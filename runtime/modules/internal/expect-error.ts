// `assert.throws`, `assert.rejects` and their opposites: whether an error is the one that was expected.

import { AssertionError, explain, type Failure } from "./assertion-error.ts";
import { coded, requireFunction } from "./errors.ts";

/** What was thrown, if anything was. */
type Outcome = { error: any } | undefined;
export type Message = string | Error | undefined;

/** Fails with the caller's message, or else with the one that was made for it. */
export function failWith(message: Message, generated: string | undefined, failure: Failure): never {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ ...failure, message: message ?? generated });
  error.generatedMessage = !message;
  throw error;
}

export function outcomeOf(code: () => unknown): Outcome {
  requireFunction(code, "fn");
  try {
    code();
  } catch (error) {
    return { error };
  }
  return undefined;
}

export async function asyncOutcomeOf(code: any): Promise<Outcome> {
  const promise = typeof code === "function" ? code() : code;
  if (typeof promise?.then !== "function") {
    if (typeof code !== "function") $invalidArgument("promiseFn", "of type function or an instance of Promise", code);
    const got =
      promise === undefined || promise === null ? promise : `type ${typeof promise} (${$inspectFunction(promise)})`;
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${got}.`;
    throw coded("ERR_INVALID_RETURN_VALUE", message, TypeError);
  }
  try {
    await promise;
  } catch (error) {
    return { error };
  }
  return undefined;
}

class Comparison {}

function whyPropertiesDiffer(actual: any, expected: any): string | undefined {
  const operator = "deepStrictEqual";
  if (typeof actual !== "object" || actual === null) return explain({ actual, expected, operator });
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ["name", "message"] : [])];
  if (keys.length === 0)
    throw coded("ERR_INVALID_ARG_VALUE", "The argument 'error' may not be an empty object. Received {}", TypeError);
  const fits = (key: string): boolean =>
    typeof actual[key] === "string" && expected[key] instanceof RegExp && actual[key].search(expected[key]) >= 0;
  if (keys.every((key) => fits(key) || (key in actual && $isDeepStrictEqualFunction(actual[key], expected[key]))))
    return undefined;
  const excerpt = (object: any): object => {
    const entries = keys.filter((key) => key in object).map((key) => [key, fits(key) ? actual[key] : object[key]]);
    return Object.assign(new Comparison(), Object.fromEntries(entries));
  };
  return explain({ actual: excerpt(actual), expected: excerpt(expected), operator });
}

function whyUnexpected(actual: any, expected: any): string | undefined {
  if (expected instanceof RegExp) {
    const text = String(actual);
    if (text.search(expected) >= 0) return undefined;
    return `The input did not match the regular expression ${$inspectFunction(expected)}. Input:\n\n${$inspectFunction(text)}\n`;
  }
  if (typeof expected !== "function") return whyPropertiesDiffer(actual, expected);
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  const isError = actual instanceof Error;
  if (expected === Error || Error.isPrototypeOf(expected)) {
    const received = isError ? actual.constructor?.name || actual.name : $inspectFunction(actual, { depth: -1 });
    const detail = isError && actual.message ? `\n\nError message:\n\n${actual.message}` : "";
    return `The error is expected to be an instance of "${expected.name}". Received "${received}"${detail}`;
  }
  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  const [name, detail] = [expected.name ? `"${expected.name}" ` : "", isError ? `\n\nCaught error:\n\n${actual}` : ""];
  return `The ${name}validation function is expected to return "true". Received ${$inspectFunction(verdict)}${detail}`;
}

export function expectError(operator: string, outcome: Outcome, expected: any, message: Message): void {
  if (typeof expected === "string" && message === undefined) [expected, message] = [undefined, expected];
  if (expected !== undefined && expected !== null && Object(expected) !== expected) {
    $invalidArgument("error", "of type function or an instance of Error, RegExp, or Object", expected);
  }
  if (!outcome) {
    const detail = (expected?.name ? ` (${expected.name})` : "") + (message ? `: ${message}` : ".");
    const text = `Missing expected ${operator === "rejects" ? "rejection" : "exception"}${detail}`;
    throw new AssertionError({ actual: undefined, expected, operator, message: text });
  }
  const reason = expected && whyUnexpected(outcome.error, expected);
  if (reason) failWith(message, reason, { actual: outcome.error, expected, operator });
}

export function expectNoError(operator: string, outcome: Outcome, expected: any, message: Message): void {
  if (!outcome) return;
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (expected && typeof expected !== "function" && !(expected instanceof RegExp)) {
    $invalidArgument("expected", "of type function or an instance of RegExp", expected);
  }
  if (expected && whyUnexpected(outcome.error, expected)) throw outcome.error;
  const what = (operator === "doesNotReject" ? "rejection" : "exception") + (message ? `: ${message}` : ".");
  const text = `Got unwanted ${what}\nActual message: "${outcome.error?.message}"`;
  throw new AssertionError({ actual: outcome.error, expected, operator, message: text });
}
