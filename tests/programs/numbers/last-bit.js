// Results that the specification leaves open, and that match Node's.
for (const x of [1e-9, 0.1, 0.3, 0.4, 0.75, 0.99, 1.5, 3.25, 21, 30, 710.2]) {
  console.log(Math.sinh(-x), Math.cosh(x), Math.tanh(x), Math.asinh(x), Math.acosh(x), Math.atanh(-x), Math.log10(x));
}
console.log(Array.from({ length: 600 }, (_, i) => i - 300).filter((n) => Math.log10(Number(`1e${n}`)) !== n));
console.log(parseInt("05530340040534433132033551411430330", 6), parseInt("00065232775167810746430015501", 9));
