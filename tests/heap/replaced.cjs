// Changes what Node's modules rest on, so that the built-ins behind them get values of the wrong type. A number that
// was taken for a pointer would end the program with a signal.

const { Console } = require("node:console");
const { builtinModules, isBuiltin } = require("node:module");
const path = require("node:path");

function withReplaced(holder, key, action) {
  const original = holder[key];
  holder[key] = () => 8;
  try {
    action();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  } finally {
    holder[key] = original;
  }
}

builtinModules.push(8);
isBuiltin("absent");
withReplaced(String.prototype, "repeat", () => new Console({ write() {} }).group("label"));
withReplaced(Array.prototype, "join", () => path.join("a", "b"));

Buffer.allocUnsafeSlow = () => 8;
process.stdin.on("error", (error) => console.log(error instanceof TypeError ? "done" : error)).resume();
