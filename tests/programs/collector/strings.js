// Ropes, slices and interned strings keep their text while their cells move or are freed.
let ballast;
const churn = () => (ballast = new Array(2000).fill(0));
function checksum(text) {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (sum * 31 + text.charCodeAt(index)) % 1000003;
  return sum;
}

let appended = "";
let prepended = "";
const snapshots = [];
const slices = [];
const keyed = {};
for (let index = 0; index < 2000; index++) {
  appended += index === 1500 ? "\u20ac" : index;
  prepended = index + prepended;
  if (index % 7 === 0) appended.charCodeAt(index);
  if (index % 200 === 0) snapshots.push(appended, appended + "!");
  if (index % 50 === 0) slices.push(appended.slice(-40).slice(2));
  const key = "a key long enough to be a rope " + index;
  keyed[key] = key;
  if (index % 100 !== 0) delete keyed[key];
  churn();
}
console.log(appended.length, checksum(appended), checksum(prepended), ballast.length);
console.log(snapshots.map(checksum).join());
console.log(checksum(slices.join()), Object.keys(keyed).filter((key) => keyed[key] === key).length);

let doubled = "ab";
for (let index = 0; index < 10; index++) doubled += doubled;
console.log(doubled.length, checksum(doubled));
try {
  for (;;) doubled += doubled;
} catch (error) {
  console.log(error.name);
}
console.log("a\ud800b\udc00c\ud83d\ude00\u00e9");
