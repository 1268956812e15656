// Held-out kernel: Fourier transforms and an escape-time fractal, on immutable complex numbers.
import { Random } from "../lib/random.js";

const ROUNDS = 60;

class Complex {
  readonly re: number;
  readonly im: number;
  constructor(re: number, im: number) {
    this.re = re;
    this.im = im;
  }
  plus(other: Complex): Complex {
    return new Complex(this.re + other.re, this.im + other.im);
  }
  minus(other: Complex): Complex {
    return new Complex(this.re - other.re, this.im - other.im);
  }
  times(other: Complex): Complex {
    return new Complex(this.re * other.re - this.im * other.im, this.re * other.im + this.im * other.re);
  }
  get power(): number {
    return this.re * this.re + this.im * this.im;
  }
}

function transform(samples: Complex[]): Complex[] {
  const count = samples.length;
  if (count === 1) return samples;
  const even = transform(samples.filter((_, index) => index % 2 === 0));
  const odd = transform(samples.filter((_, index) => index % 2 === 1));
  const turn = new Complex(Math.cos((-2 * Math.PI) / count), Math.sin((-2 * Math.PI) / count));
  const result: Complex[] = Array.from(samples);
  let angle = new Complex(1, 0);
  for (let index = 0; index < count / 2; index++) {
    const turned = angle.times(odd[index]);
    result[index] = even[index].plus(turned);
    result[index + count / 2] = even[index].minus(turned);
    angle = angle.times(turn);
  }
  return result;
}

function escapeTime(point: Complex): number {
  let z = point;
  let steps = 0;
  for (; steps < 100 && z.power < 4; steps++) z = z.times(z).plus(point);
  return steps;
}

const random = new Random(3);
let power = 0;
let steps = 0;
for (let round = 0; round < ROUNDS; round++) {
  const samples = Array.from({ length: 8192 }, () => new Complex(random.between(-2, 1), random.between(-1, 1)));
  for (const bin of transform(samples)) power += bin.power / samples.length;
  for (const sample of samples) steps += escapeTime(sample);
}
console.log("spectrum", power.toFixed(0), steps);
