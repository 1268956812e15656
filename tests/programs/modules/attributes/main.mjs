import data from "./data.json" with { type: "json" };

console.log(data, Object.keys(data));
const show = (promise) => promise.then((it) => console.log(it.default === data), (error) => console.log(error.name, error.code));
await show(import("./data.json", { with: { type: "json" } }));
await show(import("./data.json"));
await show(import("./data.json", { with: {} }));
await show(import("./data.json", { with: { type: "css" } }));
await show(import("./data.json", { with: { type: 1 } }));
await show(import("./code.mjs", { with: { type: "json" } }));
await show(import("./code.mjs", {}));
await show(import("./absent.mjs"));
