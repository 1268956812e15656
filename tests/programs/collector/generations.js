// Old cells of every sort are given young values, while garbage forces both kinds of collection.
function tree(depth) {
  return depth === 0 ? { left: null, right: null } : { left: tree(depth - 1), right: tree(depth - 1) };
}
const count = (node) => (node === null ? 0 : 1 + count(node.left) + count(node.right));

const longLived = tree(10);
const ring = new Array(500).fill(null);
const record = {};
let captured = null;
let list = null;
let total = 0;
for (let round = 0; round < 3000; round++) {
  ring[round % ring.length] = { round, text: `item ${round}`, ballast: new Array(1000).fill(round) };
  record[`key${round % 300}`] = [round];
  const previous = captured?.() ?? 0;
  captured = () => previous + 1;
  list = { next: list, round };
  total += count(tree(3));
}

let length = 0;
for (let node = list; node !== null; node = node.next) length++;
console.log(count(longLived), total, captured(), length);
console.log(ring.every((item) => item.text === `item ${item.round}` && item.ballast[999] === item.round));
console.log(Object.values(record).reduce((sum, [round]) => sum + round, 0));
