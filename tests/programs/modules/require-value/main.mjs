import { createRequire } from "node:module";

const load = createRequire(import.meta.url);
console.log(load("./universal.cjs"), createRequire(import.meta.filename)("./data.json"));
console.log(load.resolve("./data.json") === `${import.meta.dirname.replace(/\/$/, "")}/data.json`);
console.log(import.meta.resolve("./universal.cjs") === import.meta.url.replace("main.mjs", "universal.cjs"));
for (const probe of [() => load("absent"), () => load.resolve("absent"), () => import.meta.resolve("absent")]) {
  try {
    probe();
  } catch (error) {
    console.log(error.code);
  }
}
