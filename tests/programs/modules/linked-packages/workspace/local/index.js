exports.shared = require("shared");
