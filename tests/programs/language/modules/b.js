import { fromA, plain } from "./a.js";
try {
  fromA();
} catch (error) {
  console.log(error.name, plain);
}
export const fromB = "b";
