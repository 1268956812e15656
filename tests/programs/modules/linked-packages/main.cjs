// A package finds its dependencies from where it really lies, and runs once however it is reached.
console.log(require("first"), require("shared"), require("first").shared === require("shared"));
console.log(require("local") === require("./workspace/local"), require("local").shared === require("shared"));
