// The result is only converted, but the conversion calls it.
const name = "toUpper" + String.fromCharCode(67) + "ase";
Function.prototype.valueOf = function () {
  return this.call("quiet");
};
console.log(""[name] + "!");
