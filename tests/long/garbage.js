// Makes more than 10 GB of garbage. Most dies at once, but some lives long enough to be promoted, and some is large.
const recent = new Array(256).fill(null);
const lasting = new Array(20000).fill(null);
let total = 0;
for (let i = 0; i < 100_000_000; i++) {
  const node = { index: i, items: [i, i + 1, i + 2, i + 3], extra: null };
  const old = recent[i & 255];
  if (old !== null) total = (total + old.index + old.items[i & 3]) % 1000003;
  recent[i & 255] = node;
  if (i % 50 === 0) {
    node.extra = "item " + i;
    lasting[(i / 50) % lasting.length] = node;
  }
  if (i % 100_000 === 0) recent[0].extra = new Uint8Array(1 << 20).fill(1);
}
console.log(total, lasting[123].index);
