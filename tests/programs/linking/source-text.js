// Only live functions keep their text, and nested ones share it.
function unused() {
  return "é";
}
function outer() {
  const first = () => "ü";
  return [first, function second() {}];
}
class Shape {
  area() {
    return 1;
  }
}
for (const shown of [...outer(), outer, Shape, new Shape().area]) console.log(String(shown));
