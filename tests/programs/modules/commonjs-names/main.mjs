import * as literal from "./literal.cjs";
import * as defined from "./defined.cjs";
import * as assigned from "./assigned.cjs";
import * as passed from "./passed.cjs";
import * as starred from "./starred.cjs";
import * as replaced from "./replaced.cjs";

for (const namespace of [literal, defined, assigned, passed, starred, replaced]) console.log(Object.keys(namespace).join());
await import("./unseen.mjs").catch((error) => console.log(error.name));
