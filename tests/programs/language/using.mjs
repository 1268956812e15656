// Disposal at the end of a scope.
const resource = (name, fails) => ({
  [Symbol.dispose]() {
    console.log("dispose", name);
    if (fails) throw name;
  },
});
function early() {
  using a = resource("a"), none = null, b = resource("b");
  return "returned";
}
console.log(early());
try {
  using c = resource("c", true);
  throw "body";
} catch (error) {
  console.log(error.name, error.error, error.suppressed);
}
for (using d of [resource("d1"), resource("d2")]) continue;
for (using e = resource("e"); false; );
{
  await using f = { async [Symbol.asyncDispose]() { await 0; console.log("async f"); } };
  await using g = resource("g");
}
try { using h = {}; } catch (error) { console.log(error.name); }
