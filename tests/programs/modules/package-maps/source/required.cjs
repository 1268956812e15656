module.exports = [require("dual"), require("#dual"), require("@scope/legacy/lib"), require("@scope/legacy/package").main];
