import { fromB } from "./b.js";
export const value = "a";
export var plain = 1;
export function fromA() {
  return value + fromB;
}
