// Iterator helpers are lazy, and close their sources when they should.
const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, "throws", error.name);
  }
}

let closed = 0;
function* naturals() {
  try {
    for (let n = 0; ; n++) yield n;
  } finally {
    closed++;
  }
}
const cases = {
  chain: () =>
    naturals()
      .filter((n) => n % 2)
      .map((n, index) => n * 10 + index)
      .drop(1)
      .take(3)
      .toArray(),
  flatMap: () => [
    ...naturals()
      .flatMap((n) => naturals().take(n))
      .take(4),
  ],
  flatMapString: () => naturals().flatMap(String).next(),
  reduce: () => [
    naturals()
      .take(4)
      .reduce((a, b, index) => `${a}${b}${index}`),
    naturals()
      .take(0)
      .reduce(() => 1, 7),
  ],
  reduceNothing: () => [].values().reduce(() => 1),
  search: () => [naturals().some((n) => n > 2), naturals().every((n) => n < 2), naturals().find((n) => n > 4)],
  forEach: () => naturals().forEach((n) => n === 2 && null.x),
  badLimit: () => naturals().take(-1),
  nanLimit: () => naturals().drop(NaN),
  throwing: () =>
    naturals()
      .map(() => null.x)
      .next(),
  early() {
    const helper = naturals().map((n) => n);
    return [helper.next(), helper.return(), helper.next(), String(helper)];
  },
  reentered() {
    const helper = naturals().map(() => helper.next());
    return helper.next();
  },
  from: () => [
    Iterator.from("ab").toArray(),
    Iterator.from({ next: () => ({ value: 1 }) })
      .take(2)
      .toArray(),
  ],
  concat: () => Iterator.concat([7], [], naturals()).take(3).toArray(),
  dispose: () => {
    using source = naturals();
    return source.next();
  },
  abstract: () => new Iterator(),
  subclass: () =>
    new (class extends Iterator {
      next() {
        return { value: 3 };
      }
    })()
      .take(1)
      .toArray(),
};
for (const [name, action] of Object.entries(cases)) {
  closed = 0;
  attempt(name, action);
  console.log("  closed", closed);
}
