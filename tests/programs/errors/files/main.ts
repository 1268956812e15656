// Positions are those of the TypeScript text, in each file.
import { Stack, type Item } from "./stack.ts";
// Only the frames of this folder, with no directories.
function frames(stack) {
  const own = stack.split("\n").filter((line) => /^    at .*\.[cm]?[jt]s:\d+:\d+\)?$/.test(line));
  return own.map((line) => line.slice(7).replace(/[^ (]*\//, "")).join(" < ");
}
function show(code) {
  try {
    code();
    console.log("no error");
  } catch (error) {
    console.log(frames(error.stack));
  }
}
interface Unused {
  field: number;
}
function drain<T>(stack: Stack<T>, count: number): Item<T> {
  return count === 0 ? (stack as Stack<T>).pop() : drain<T>(stack, count - 1);
}
show((): unknown => drain(new Stack<string>(), 1));
