// Live bindings, cycles, namespaces, packages, CommonJS and JSON.
import anonymous, { count, bump, "a name" as odd } from "./counter.js";
import * as all from "./all.js";
import { fromA } from "./a.js";
import legacy, { named } from "./legacy.cjs";
import data from "./data.json" with { type: "json" };
import dual from "dual";

bump();
all.bump();
console.log(count, all.count, all.nested.count, anonymous.name, odd, fromA());
console.log(Object.keys(all).join(), all[Symbol.toStringTag], all.missing, all.self() === all);
try {
  count = 1;
} catch (error) {
  console.log(error.name);
}
console.log(named, legacy.loaded, Object.keys(data).join(), dual);
