// A call keeps what is known of the heap only if its callee cannot touch that.
let counted = 0;
let seen = 0;
const box = { size: 1 };

function gcd(a, b) {
  return b === 0 ? a : gcd(b, a % b);
}
function count(n) {
  if (n > 0) relay(n - 1);
}
function relay(n) {
  for (let i = 0; i < 2; i++) counted++;
  count(n);
}
function peek(n) {
  return n === 0 ? seen : peek(n - 1);
}
function grow(n) {
  return n === 0 ? box.size++ : grow(n - 1);
}

function run(rounds) {
  let total = 0;
  for (let i = 1; i <= rounds; i++) {
    total += box.size + counted + gcd(i * 12, 18) + box.size + counted;
    count(2);
    total += counted;
    seen = i;
    total += peek(3);
    seen = 0;
    grow(2);
    total += box.size;
  }
  return total;
}
console.log(run(200), counted, box.size);
