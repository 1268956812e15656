// `node:assert`.

import { AssertionError } from "./internal/assertion-error.ts";
import { coded } from "./internal/errors.ts";
import {
  asyncOutcomeOf,
  expectError,
  expectNoError,
  failWith,
  outcomeOf,
  type Message,
} from "./internal/expect-error.ts";
import { isLooselyDeepEqual, isLooselyEqual } from "./internal/loose-equal.ts";

type Check = (actual: unknown, expected: unknown, message?: Message) => void;

function comparing(operator: string, test: (a: unknown, b: unknown) => boolean, wanted: boolean): Check {
  return function (actual, expected, message) {
    if (arguments.length < 2)
      throw coded("ERR_MISSING_ARGS", 'The "actual" and "expected" arguments must be specified', TypeError);
    if (test(actual, expected) !== wanted) failWith(message, undefined, { actual, expected, operator });
  };
}

export const equal = comparing("==", isLooselyEqual, true);
export const notEqual = comparing("!=", isLooselyEqual, false);
export const strictEqual = comparing("strictEqual", Object.is, true);
export const notStrictEqual = comparing("notStrictEqual", Object.is, false);
export const deepEqual = comparing("deepEqual", isLooselyDeepEqual, true);
export const notDeepEqual = comparing("notDeepEqual", isLooselyDeepEqual, false);
export const deepStrictEqual = comparing("deepStrictEqual", $isDeepStrictEqualFunction, true);
export const notDeepStrictEqual = comparing("notDeepStrictEqual", $isDeepStrictEqualFunction, false);

export function ok(value?: unknown, message?: Message): void {
  if (value) return;
  const generated = arguments.length === 0 ? "No value argument passed to `assert.ok()`" : undefined;
  failWith(message, generated, { actual: value, expected: true, operator: "==" });
}

export function fail(message?: Message): never {
  failWith(message, "Failed", { operator: "fail" });
}

export function ifError(value: any): void {
  if (value === null || value === undefined) return;
  const hasMessage = typeof value === "object" && typeof value.message === "string";
  const message = `ifError got unwanted exception: ${hasMessage ? value.message || value.constructor?.name : $inspectFunction(value)}`;
  throw new AssertionError({ actual: value, expected: null, operator: "ifError", message });
}

function matching(operator: string, wanted: boolean, complaint: string): Check {
  return (actual, expected, message) => {
    if (!(expected instanceof RegExp)) $invalidArgument("regexp", "an instance of RegExp", expected);
    if (typeof actual === "string" && expected.test(actual) === wanted) return;
    const generated =
      typeof actual === "string"
        ? `The input ${complaint} the regular expression ${$inspectFunction(expected)}. Input:\n\n${$inspectFunction(actual)}\n`
        : `The "string" argument must be of type string. Received type ${typeof actual} (${$inspectFunction(actual)})`;
    failWith(message, generated, { actual, expected, operator });
  };
}

export const match = matching("match", true, "did not match");
export const doesNotMatch = matching("doesNotMatch", false, "was expected to not match");

export function throws(code: () => unknown, expected?: unknown, message?: Message): void {
  expectError("throws", outcomeOf(code), expected, message);
}

export function doesNotThrow(code: () => unknown, expected?: unknown, message?: Message): void {
  expectNoError("doesNotThrow", outcomeOf(code), expected, message);
}

export async function rejects(code: unknown, expected?: unknown, message?: Message): Promise<void> {
  expectError("rejects", await asyncOutcomeOf(code), expected, message);
}

export async function doesNotReject(code: unknown, expected?: unknown, message?: Message): Promise<void> {
  expectNoError("doesNotReject", await asyncOutcomeOf(code), expected, message);
}

const shared = {
  AssertionError,
  deepStrictEqual,
  doesNotMatch,
  doesNotReject,
  doesNotThrow,
  fail,
  ifError,
  match,
  notDeepStrictEqual,
  notStrictEqual,
  ok,
  rejects,
  strictEqual,
  throws,
};

function assert(...args: Parameters<typeof ok>): void {
  ok(...args);
}

export function strict(...args: Parameters<typeof ok>): void {
  ok(...args);
}

Object.assign(strict, shared, {
  deepEqual: deepStrictEqual,
  equal: strictEqual,
  notDeepEqual: notDeepStrictEqual,
  notEqual: notStrictEqual,
  strict,
});

export { AssertionError };
export default Object.assign(assert, shared, { deepEqual, equal, notDeepEqual, notEqual, strict });
