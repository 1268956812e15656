// A `var` does not hide what the wrapper gives.
var exports;
console.log(typeof exports);
