// With no tsconfig.json, this means what it does to Node.
import type { Absent } from "./absent.ts";
import { unused } from "./effect.ts";
import { type Shape, area } from "./shape.mts";
import old from "./old.cts";

abstract class Base<T> {
  declare ghost: T;
  field?: T;
  abstract size(): number;
}
class Box extends Base<string> implements Shape {
  readonly sides = [2, 3] as const satisfies readonly number[];
  override size(): number;
  override size(scale?: number) {
    return area(this)! * (scale ?? 1);
  }
}
const double = (n: number): Absent => n + n;
console.log(new Box(), new Box().size(), double("a" as never), old);
