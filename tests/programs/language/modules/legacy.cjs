exports.named = "named";
exports.loaded = require("dual") + require("./data.json").list[1] + (require("./legacy.cjs") === exports);
try {
  require("absent");
} catch (error) {
  console.log(error.code);
}
