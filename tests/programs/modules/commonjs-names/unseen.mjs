import { afterNumber } from "./literal.cjs";
console.log(afterNumber);
