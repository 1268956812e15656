// An element of a mapped `arguments` is a variable, so neither may be forwarded past a store to the other.
function both(a, b) {
  const seen = [];
  for (let i = 0; i < 2; i++) {
    const before = a;
    arguments[i] = 7 + i;
    const after = a;
    const element = arguments[i];
    a = 20;
    b = 21;
    seen.push(before, after, element, arguments[i]);
  }
  return seen.join();
}
console.log(both(1, 2));

function store(list, index, value) {
  list[index] = value;
}
store([1], 0, 1);
function throughCallee(a) {
  const seen = [];
  for (let i = 0; i < 2; i++) {
    a = 1;
    store(arguments, 0, "x" + i);
    seen.push(a + 1);
  }
  return seen.join();
}
console.log(throughCallee(1));
