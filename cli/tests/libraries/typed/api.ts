import type { Method, Point } from "./shapes.ts";
import type * as shapes from "./shapes.ts";
export * from "./shapes.ts";

type u8 = number;
type i32 = number;
type u64 = bigint;
interface Place extends Point {
  displayName: string;
  $note?: string;
  tags: readonly string[];
  parent: shapes.Point | null;
}
type Page<T> = { items: T[]; next?: i32 };
enum Level {
  Low = "low",
  High = "high",
}

export const VERSION = "1";
let total = await Promise.resolve(100);
const events: string[] = [];

export function addTwo(a: number, b: number): number {
  return a + b;
}
export function count(step: i32): i32 {
  return (total += step);
}
export const greet = (name: string, loud?: boolean): string => `Hello, ${name}${loud ? "!" : "."}`;
export function units(text: string): Uint16Array {
  return Uint16Array.from({ length: text.length }, (_, index) => text.charCodeAt(index));
}
export function loneSurrogate(): string {
  return "a\ud800";
}
export function negated(value: bigint): bigint {
  return -value;
}
export function successor(value: u64): u64 {
  return value + 1n;
}
export function doubled(value: u8): u8 {
  return value * 2;
}
export function reversed(bytes: Uint8Array): Uint8Array {
  return bytes.reverse().subarray(1);
}
export function kinds(plain: number[], typed: Float64Array, nested: Array<boolean[]>): string[] {
  return [plain, typed, nested[0]].map((list) => `${list.constructor.name} ${list.join()}`);
}
export function shown(place: Place): string {
  return JSON.stringify(place) + Object.keys(place).length;
}
export function moved(place: Place): Place {
  return { ...place, x: place.x + 1 };
}
export function paged(page: Page<[name: string, score: number]>): Page<Method> {
  return { items: page.items.map(([name]) => name as Method), next: page.next };
}
export function spelled(method: Method, level: Level, operator: "+" | '"); //'): string {
  return [method, level, operator].join();
}
export function wide(a: Place, b: Place, c: u8): number {
  return a.x + b.y + c;
}
export async function later(text: string): Promise<string> {
  await null;
  if (text === "") throw new RangeError("nothing to wait for");
  return text + (await new Promise((resolve) => setTimeout(resolve, 1, "!")));
}
export function never(): Promise<number> {
  return new Promise(() => {});
}
export function queue(text: string) {
  Promise.resolve().then(() => events.push(text));
}
export function queued(): string[] {
  return events;
}
export function recurse(depth: number): number {
  return recurse(depth + 1) + 1;
}
export function mistyped(kind: number): Point {
  return [{ x: 1, y: "2" }, null, undefined][kind] as Point;
}
function thrower(): void {
  throw new Error("broken");
}
export { thrower as throwError };
export default function (): boolean {
  return true;
}
