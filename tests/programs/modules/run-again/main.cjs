// A module that throws is forgotten, so each `require` runs it afresh until one run ends.
globalThis.runs = [];
for (let attempt = 0; attempt < 4; attempt++) {
  try {
    console.log(require("./outer.cjs"));
  } catch (error) {
    console.log(error.message);
  }
}
console.log(runs.map((run) => run.count()), runs[0].count === runs[1].count);
import("./imported.cjs").catch(async (error) => {
  console.log(error.message, require("./imported.cjs").value);
  await import("./imported.cjs").catch((again) => console.log(again === error));
  console.log((await import("./outer.cjs")).name);
});
