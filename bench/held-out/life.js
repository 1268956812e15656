// Held-out kernel: a cellular automaton on a torus, and a flood fill that labels what is alive.
import { Random } from "../lib/random.js";

const ROUNDS = 260;
const SIZE = 160;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

class Grid {
  constructor(size) {
    this.size = size;
    this.cells = new Uint8Array(size * size);
  }
  index(x, y) {
    return ((y + this.size) % this.size) * this.size + ((x + this.size) % this.size);
  }
  neighbours(x, y) {
    let count = 0;
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) if (dx !== 0 || dy !== 0) count += this.cells[this.index(x + dx, y + dy)];
    }
    return count;
  }
  next() {
    const next = new Grid(this.size);
    this.cells.forEach((alive, at) => {
      const count = this.neighbours(at % this.size, Math.floor(at / this.size));
      next.cells[at] = count === 3 || (alive && count === 2) ? 1 : 0;
    });
    return next;
  }
}

function regions(grid) {
  const seen = new Set();
  const sizes = [];
  for (let start = 0; start < grid.cells.length; start++) {
    if (!grid.cells[start] || seen.has(start)) continue;
    const pending = [{ x: start % grid.size, y: (start / grid.size) | 0 }];
    let size = 0;
    seen.add(start);
    while (pending.length > 0) {
      const { x, y } = pending.pop();
      size++;
      for (const [dx, dy] of SIDES) {
        const at = grid.index(x + dx, y + dy);
        if (!grid.cells[at] || seen.has(at)) continue;
        seen.add(at);
        pending.push({ x: at % grid.size, y: (at / grid.size) | 0 });
      }
    }
    sizes.push(size);
  }
  return sizes;
}

const random = new Random(7);
let grid = new Grid(SIZE);
grid.cells = grid.cells.map(() => (random.chance(0.35) ? 1 : 0));
let total = 0;
for (let round = 0; round < ROUNDS; round++) {
  grid = grid.next();
  total += regions(grid).reduce((sum, size) => sum + size * size, 0);
}
console.log("life", total);
