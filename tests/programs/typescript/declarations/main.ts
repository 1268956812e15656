import { Level, Size } from "./enums.js";

enum Flag { A = 1 << 0, B = 1 << 1, Both = A | B, Length = "abc".length, Next = 10 }
enum Flag { Merged = Next + 1 }
console.log(Flag, Level, Size.Large);

namespace Counter {
  export let count = 0, unset: string | undefined;
  export const step = 2;
  export function next() {
    [count] = [count + step];
    return { count, shadowed: ((count) => count)(-1) };
  }
  export namespace Deep.Inner {
    export var seen = count++;
  }
}
namespace Counter {
  export const twice = () => next().count * step + Deep.Inner.seen;
}
Counter.count += 10;
import Inner = Counter.Deep.Inner;
console.log(Counter.next(), Counter.twice(), Object.keys(Counter), Inner);

class Point {
  sum = 0;
  constructor(public x: number, private readonly y = x + 1) {}
}
class Named extends Point {
  constructor(protected name: string) {
    super(name.length);
  }
}
namespace Named {
  export const origin = new Named("");
}
console.log(new Named("abc"), Named.origin);

namespace Hidden {
  export let value = "found";
  export class Hidden {
    static read = (Hidden: number) => value + Hidden;
  }
}
console.log(Hidden.Hidden.read(3));
