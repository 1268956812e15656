// A function keeps its place across `await`, and a module's top level has no name.
// Only the frames of this folder, with no directories.
function frames(stack) {
  const own = stack.split("\n").filter((line) => /^    at .*\.[cm]?[jt]s:\d+:\d+\)?$/.test(line));
  return own.map((line) => line.slice(7).replace(/[^ (]*\//, "")).join(" < ");
}
function show(code) {
  try {
    code();
    console.log("no error");
  } catch (error) {
    console.log(frames(error.stack));
  }
}
function fail() {
  throw new Error("failed");
}
async function later() {
  await null;
  fail();
}
show(fail);
later().catch((error) => console.log(frames(error.stack)));
Promise.resolve().then(function reaction() {
  show(fail);
});
