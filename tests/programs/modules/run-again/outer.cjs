console.log("outer starts with", exports, module.loaded);
exports.name = "outer";
require("./sound.cjs");
exports.inner = require("./inner.cjs");
