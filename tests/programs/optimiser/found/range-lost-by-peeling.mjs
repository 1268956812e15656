// Once the loop is peeled, its counter may no longer be proven an integer, though checked arithmetic uses it.
const seen = [];
function run(a, b) {
  let i = 0;
  do {
    b = (b * 31 + (i % 1)) % 1000003;
    seen.push(b++);
    seen.push(a);
  } while (++i < 10);
}
run(1, 2);
run(1, 1);
console.log(seen.join());
