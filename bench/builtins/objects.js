import { list, measure, numbers, sum, words } from "../lib/cases.js";

const table = (n) => Object.fromEntries(words(n).map((word, i) => [word, i]));
const overTable = (work) => (n) => {
  const object = table(n);
  return () => work(object);
};
const overRecords = (step) => (n) => {
  const records = list(n, (i) => ({ id: i, name: "x", a: 1, b: 2, c: 3 }));
  return sum(n, (i) => step(records[i]));
};
const counting = (keysOf) => (n) => {
  const keys = keysOf(n);
  return () => {
    const counts = {};
    for (const key of keys) counts[key] = (counts[key] || 0) + 1;
    return counts[keys[0]];
  };
};
function total(object) {
  let result = 0;
  for (const key in object) if (Object.hasOwn(object, key)) result += object[key] === 1;
  return result;
}

await measure({
  "hash table of strings": counting(words),
  "hash table of numbers": counting(numbers),
  "hash table under deletion": (n) => {
    const [object, keys] = [table(n), words(n)];
    return sum(n, (i) => delete object[keys[i]] && (object[keys[i]] = i));
  },
  "for-in over a table": overTable(total),
  "entries of a table": overTable((object) => Object.entries(object).length),
  "for-in over records": overRecords(total),
  "keys of records": overRecords((record) => Object.keys(record).length),
  "values and entries of records": overRecords((record) => Object.values(record).length + Object.entries(record).length),
  "spread": overRecords((record) => Object.keys({ ...record, d: 4 }).length),
  "rest": overRecords(({ id, ...rest }) => id + rest.a),
  "assign": overRecords((record) => Object.assign({}, record).a),
  "create": overRecords((record) => Object.create(record).a),
  "freeze": (n) => sum(n, (i) => Object.freeze({ i, j: 1 }).j),
  "defineProperty": (n) => sum(n, (i) => Object.defineProperty({}, "x", { value: i, enumerable: true }).x),
  "toString tag": overRecords((record) => Object.prototype.toString.call(record).length),
  "Proxy": (n) => {
    const proxy = new Proxy({ x: 1 }, { get: (target, key) => Reflect.get(target, key) });
    return sum(n, () => proxy.x);
  },
});
