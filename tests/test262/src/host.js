// What Test262 expects its host to define. There is one realm, and no code is made from text at run time.
(function (global, log) {
  var call = Function.prototype.call;
  var transfer = call.bind(ArrayBuffer.prototype.transfer);
  var isDetached = call.bind(Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, "detached").get);

  function define(name, value) {
    Object.defineProperty(global, name, { value: value, writable: true, configurable: true });
  }

  function refuse() {
    throw new Error("this host cannot do that");
  }

  define("print", function print(value) {
    log(`${value}`);
  });
  define("$262", {
    global: global,
    detachArrayBuffer: function (buffer) {
      if (!isDetached(buffer)) transfer(buffer, 0);
    },
    createRealm: refuse,
    evalScript: refuse,
    gc: refuse,
  });
})(this, console.log);
