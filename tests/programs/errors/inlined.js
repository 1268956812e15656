// Traces are the same from hot loops, where calls are inlined and guesses can fail.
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
Error.stackTraceLimit = 20;
const seen = new Set();
function note(error) {
  seen.add(frames(error.stack));
}
function inner(point, index) {
  if (index % 997 === 996) note(new Error("kept"));
  return point.x + 1;
}
function middle(point, index) {
  return 2 * inner(point, index);
}
function Box(point, index) {
  this.size = middle(point, index);
}
class Shape {
  constructor(point) {
    this.point = point;
  }
  get area() {
    return new Box(this.point, 0).size;
  }
}
function outer(points) {
  let total = 0;
  for (let index = 0; index < points.length; index++) {
    total += new Box(points[index], index).size;
  }
  return total;
}
function areas(points) {
  let total = 0;
  points.forEach((point) => {
    total += new Shape(point).area;
  });
  return total;
}
const points = Array.from({ length: 3000 }, (_, x) => ({ x }));
console.log(outer(points), areas(points));
for (const odd of [undefined, { x: 1n }, Object.defineProperty({}, "x", { get: () => points.y.z })]) {
  points[2500] = odd;
  show(() => outer(points));
  show(() => areas(points));
}
for (const trace of seen) console.log(trace);
