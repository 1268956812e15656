// BigInt arithmetic that is cut to a machine word, against the same arithmetic done whole.
const edges = [0n, 1n, -1n, 255n, 2n ** 31n, 2n ** 32n - 1n, 2n ** 63n - 1n, 2n ** 63n, -(2n ** 63n), 2n ** 64n - 1n];
edges.push(2n ** 64n, -(2n ** 64n) - 3n, 3n ** 70n, -(5n ** 50n), 0x9e3779b97f4a7c15n);

function digest(name, operation) {
  let text = "";
  for (const a of edges) for (const b of edges) text += `${operation(a, b)} `;
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  console.log(name, hash, text.slice(-44));
}

digest("sum", (a, b) => BigInt.asUintN(64, BigInt(a) + BigInt(b) - 7n));
digest("product", (a, b) => BigInt.asIntN(64, (a ^ 5n) * (b | 2n)));
digest("narrow", (a, b) => BigInt.asIntN(7, a * b * 1n) + BigInt.asUintN(1, a - b - 0n) + BigInt.asUintN(0, a));
digest("mask", (a, b) => ((a * 3n + (b << 13n)) & 0xffffffffffffffffn) + (0xffn & (a - 1n)));
digest("wide mask", (a, b) => (a * 3n * b) & 0x1ffffffffffffffffn);
digest("right shift", (a, b) => BigInt.asUintN(64, (a >> 3n) ^ (BigInt.asUintN(64, b * 9n) >> 33n)));
digest("signed shift", (a, b) => BigInt.asUintN(64, BigInt.asIntN(64, a * 1n) >> 5n) + ((b << 64n) & 0xffn));
digest("shared", (a, b) => {
  const product = a * 7n * b;
  return BigInt.asUintN(32, product + product) + product;
});
digest("whole", (a, b) => [a + b, a - b, a * b, b && a / b, b && a % b, a & b, a | b, a ^ b, a << (b & 127n), a >> (b & 127n)]);

let hash = 0xcbf29ce484222325n;
for (let i = -500; i < 500; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(i)) * 0x100000001b3n);
console.log(hash, BigInt(2 ** 53), BigInt(-0), BigInt(-1e30));

for (const odd of [3n, 0n, 2, "4", 1.5, { valueOf: () => 5n }, undefined]) {
  for (const attempt of [() => BigInt.asUintN(64, 10n * odd), () => 9n / odd, () => 1n + odd, () => BigInt(odd)]) {
    try {
      console.log(attempt());
    } catch (error) {
      console.log(error.message);
    }
  }
}
