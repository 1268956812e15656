// A module that awaits holds up only those that import it.
import { slow } from "./slow.js";
import "./quick.js";

console.log("main", slow, typeof import.meta.url);
const lazy = await import("./lazy.js");
console.log(lazy.default, lazy === (await import("./lazy.js")));
for (let i = 0; i < 2; i++) await import("./broken.js").catch((error) => console.log(error));
await import("./absent.js").catch((error) => console.log(error.code));
