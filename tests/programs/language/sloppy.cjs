// What only sloppy code does.
function mapped(a, b) {
  a = 10;
  arguments[1] = 20;
  return [arguments[0], b, arguments.length].join();
}
function unmapped(a = 0) {
  a = 10;
  return arguments[0];
}
function both(a, ...rest) {
  return (() => arguments.length)() + rest.join();
}
console.log(mapped(1, 2), mapped(1), unmapped(1), both(1, 2, 3), (function (a, a) { return a; })(1, 2));
console.log((function () { return this; })() === globalThis, typeof function () { return this; }.call(1), this === exports);

console.log(typeof inBlock);
{
  function inBlock() { return 1; }
}
if (true) function inBranch() { return 2; }
console.log(inBlock(), inBranch());
(function () {
  let shadowed = 1;
  { function shadowed() {} }
  console.log(shadowed);
})();
console.log((function self() { self = 1; return typeof self; })());
created = 5;
console.log(globalThis.created, delete created, typeof created);
try { throw 1; } catch (e) { var e = 2; }
console.log(e);

var x = "outer", y = "outer";
var scope = { x: "inner", y: "hidden", who() { return this === scope; }, [Symbol.unscopables]: { y: true } };
with (scope) {
  var x = "assigned";
  var read = () => x + y;
  console.log(who(), typeof nothing);
}
console.log(x, scope.x, read(), delete scope.x, read());

console.log(Function("return this")() === globalThis, new Function("a", "b", "return a + b + typeof x")(1, 2));
try { Function("return )"); } catch (error) { console.log(error.name); }
