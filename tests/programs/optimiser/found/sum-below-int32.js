// A sum of two 32-bit integers may leave their range on either side.
const least = -2147483648;
function step(a, b) {
  return [(b | 0) + (a % 2), ~b - (a % 2), b * (a % 3)].join();
}
for (let i = -3; i < 3; i++) console.log(i === 2 ? Reflect.apply(step, undefined, [false, least]) : step(i, least));
