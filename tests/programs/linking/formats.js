// Primitives are printed without formatting only where no specifier can occur.
function percent(count) {
  return count > 0 ? "%" : "";
}
console.log();
console.log("total", 1.5, -0, null, undefined, true);
console.log(5, "%d", 6);
console.log("%d items", 7, "left");
console.log(`a ${percent(1)}s`, "b");
console.log("a " + 1 + "%" + "s", "b");
console.log(`${1} of`, 2);
