// Nothing can reach a primitive's prototype, so these methods are known.
function area(radius) {
  return Math.PI * radius * radius;
}
const label = (text) => text.trim().toUpperCase().padEnd(6, ".");
for (let radius = 1; radius < 4; radius++) console.log(label(" r "), area(radius).toFixed(2), String(radius > 1));
try {
  console.log(area(1).toFixed(101));
} catch (error) {
  console.log(String(error), String(Symbol("s")), true.toString(), typeof "".missing);
}
