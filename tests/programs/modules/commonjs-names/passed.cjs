module.exports = { ...require("./assigned.cjs"), method() {}, exports };
