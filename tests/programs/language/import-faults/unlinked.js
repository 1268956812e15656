import { absent } from "./first.js";
console.log("never", absent);
