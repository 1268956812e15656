// `import()` reports its faults through its promise, and its name may be computed.
const show = (promise) => promise.then((module) => console.log(module.name), (error) => console.log(error.name));
await show(import("./unparsed.js"));
await show(import("./unlinked.js"));
await show(import("./importer.js"));
for (const name of ["./first.js", { toString: () => "./second.js" }, "./absent.js", Symbol()]) await show(import(name));
for (const options of [undefined, {}, { with: {} }, null, { with: 1 }, { with: { type: 1 } }, { with: { type: "other" } }]) {
  await show(import("./first.js", options));
}
