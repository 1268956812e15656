module.exports = require("./assigned.cjs");
module.exports = require("./literal.cjs");
