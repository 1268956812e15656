export type Unused = {};
export class Model {
  set value(value: number) {
    console.log("a field is assigned, since the target is old:", value);
  }
}
