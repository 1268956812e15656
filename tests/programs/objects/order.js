// Keys keep their order through layouts, dictionaries and sparse elements.
"use strict";
const show = (...values) =>
  console.log(values.map((v) => (typeof v === "object" ? JSON.stringify(v) : String(v))).join(" "));

const mixed = { b: 1, 2: 1, a: 1, 1: 1, [Symbol("s")]: 1, "-1": 1, 4294967295: 1, 4294967294: 1, "01": 1, 1.5: 1 };
show(Reflect.ownKeys(mixed).map(String));
delete mixed.b;
mixed.b = 2;
show(Object.keys(mixed), Object.values(mixed));

const table = {};
for (let i = 0; i < 5000; i++) table["k" + i] = i;
for (let i = 0; i < 5000; i++) if (i % 1000 !== 7) delete table["k" + i];
table.k0 = 0;
show(Object.entries(table), table.k1, "k7" in table, "toString" in table);

const queue = Object.create(null);
for (let i = 0; i < 50000; i++) {
  queue["item" + i] = i;
  if (i >= 3) delete queue["item" + (i - 3)];
}
show(queue);

const far = {};
for (const index of [900000, 5, 70000, 3000, 1, 800000000]) far[index] = index;
show(Object.keys(far));

const base = { inherited: 1, hidden: 1, 0: 1 };
const derived = Object.create(base, { hidden: { value: 2 }, own: { value: 3, enumerable: true } });
const visit = (object, action = () => {}) => {
  const keys = [];
  for (const key in object) (keys.push(key), action(key));
  return keys;
};
show(visit(derived), visit("ab"), visit([1, , 3]), visit(null), visit(new Uint8Array(2)));
const shrinking = { a: 1, b: 2, c: 3 };
show(visit(shrinking, () => delete shrinking.b));
show(
  Reflect.ownKeys([7]),
  Reflect.ownKeys(new String("ab")),
  Reflect.ownKeys(class {}),
  Reflect.ownKeys(() => {}),
);

const source = {
  a: 1,
  get b() {
    delete this.c;
    return 2;
  },
  c: 3,
  d: 4,
};
show({ ...source }, { z: 0, ...{ a: 1, z: 2 } }, { ..."hi" }, { ...[1, 2] }, { ...null });
const { a, ...rest } = { a: 1, b: 2, 3: 3 };
show(a, rest);
show(
  Object.assign(
    {
      set b(value) {
        this.seen = value;
      },
    },
    { a: 1, b: 2, c: 3 },
    null,
    "x",
  ),
);
show(
  Object.fromEntries([
    ["a", 1],
    [2, 3],
  ]),
  Object.groupBy([1, 2, 3], (n) => (n % 2 ? "odd" : "even")),
);
