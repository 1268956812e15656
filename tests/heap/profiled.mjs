// A small program whose profile has every kind of entry.

class Circle {
  constructor(radius) {
    this.radius = radius;
  }
  get area() {
    return 3.14 * this.radius ** 2;
  }
}

const square = (side) => ({ side, area: side * side });
const makers = [(size) => new Circle(size), square, Math.abs];
const totals = {};
totals.area = 0;
totals.odd = 0;
for (let n = 0; n < 300; n++) {
  totals.area += makers[n % 3](n / 2).area ?? n;
  if (/[13579]$/.test(`${n}`)) totals.odd++;
}
console.log(`${totals.area} ${totals.odd}`);
