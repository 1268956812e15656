(function (factory) {
  factory(require, exports);
})(function (require, exports) {
  exports.passed = require("./data.json");
});
exports.method = module.require("./data.json") === exports.passed;
exports.computed = ["./one.cjs"].map((name) => require(name));
try {
  require("absent");
} catch (error) {
  exports.probe = error.code;
}
