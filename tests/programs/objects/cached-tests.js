// `in`, `hasOwn` and computed keys share caches with named access, and must see every change.
const symbol = Symbol("s");
const parent = { inherited: undefined, get getter() { return 1; } };
const makers = [
  () => Object.create(parent),
  () => Object.assign(Object.create(parent), { own: undefined, [symbol]: 2, 7: 3 }),
  () => Object.setPrototypeOf([1], parent),
  () => Object.setPrototypeOf(new String("ab"), parent),
  () => Object.setPrototypeOf(new Uint8Array(1), parent),
  () => Object.setPrototypeOf(function () {}, parent),
  () => Object.create(new Proxy(parent, { has: (_, key) => key === "own" })),
];
const keys = () => ["own", "inherited", "getter", "later", "length", "name", "NaN", "", "17".slice(1), "xown".slice(1), symbol];

function survey(title) {
  const rows = makers.map((make) => {
    const answers = [0, 1, 2].map(() => {
      const object = make();
      return keys().map((key) => `${+(key in object)}${+Object.hasOwn(object, key)}${(typeof object[key])[0]}`).join(" ");
    });
    return answers.every((answer) => answer === answers[0]) ? answers[0] : answers;
  });
  console.log(title, rows);
}

survey("at first");
Object.assign(parent, { later: undefined, NaN: 1, length: 1, [symbol]: "" });
delete parent.inherited;
survey("changed");
Object.setPrototypeOf(parent, { inherited: 5, "": 6 });
survey("reparented");

const mixed = { b: 1, [symbol]: 2, 1: 3 };
console.log(Object.getOwnPropertySymbols(mixed), Object.getOwnPropertyNames(mixed), Object.getOwnPropertySymbols({ b: 1 }));

const wide = Object.fromEntries([..."abcdefghijk"].map((key, i) => [key, { i }]));
const { b: first, ["xc".slice(1)]: second, [symbol]: third, 0: fourth, ...rest } = wide;
console.log(first, second, third, fourth, JSON.stringify([rest, { ...wide, l: 1, m: 2, n: 3, a: 4 }]));
const visit = () => {
  for (const key in { own: 1 }) console.log(key);
};
visit();
Object.prototype.added = 1;
visit();
