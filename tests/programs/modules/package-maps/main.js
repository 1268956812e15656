import own from "self/own";
import byPattern from "#source/own";
import byCondition from "#host";
import dual from "#dual";
import feature from "dual/features/a";
import legacy from "@scope/legacy";
import again from "./source/own.js?again";
import required from "./source/required.cjs";

console.log(own === byPattern, own === byCondition, own === again, dual, feature, legacy, required);
await import("dual/features/private/b").catch((error) => console.log(error instanceof Error));
