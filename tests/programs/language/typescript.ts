// Types are stripped, and prove nothing.
interface Named { name: string }
abstract class Shape<T> implements Named {
  declare hidden: number;
  blank?: T;
  name: string = "shape";
  abstract area(): number;
}
class Square extends Shape<string> {
  area(): number { return 4; }
}
function twice(n: number): number;
function twice(this: void, n: number) { return n + n; }
const square = new Square() satisfies Named;
console.log(Object.keys(square).join(), square!.area(), twice(2), twice("a" as unknown as number));
