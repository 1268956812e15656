// `chains.js LINKS` makes chains of every kind, keeps each through major collections, and then reads it.

const links = Number(process.argv[2]);

function chain(first, link) {
  let last = first;
  for (let n = 0; n < links; n++) last = link(last, n);
  return last;
}

function count(last, previous) {
  let length = -1;
  for (let link = last; link; link = previous(link)) length++;
  return length;
}

/** Garbage that is born old brings on a major collection, which shows as a fall. */
function survive(value) {
  for (let before = 0, used = 1; used > before; [before, used] = [used, process.memoryUsage().heapUsed]) {
    new Uint8Array(8 << 20).at(0);
  }
  return value;
}

function ropeLength(link) {
  const rope = survive(chain("|".repeat(20), link));
  return rope.lastIndexOf("|") - rope.indexOf("|") === 19 ? rope.length - 20 : -1;
}

/** Only the first key is held, and the entries are added in the order that `place` gives. */
function ephemerons(mapCount, place) {
  const maps = Array.from({ length: mapCount }, () => new WeakMap());
  const keys = Array.from({ length: links + 1 }, () => ({}));
  for (let n = 0; n < links; n++) maps[place(n) % mapCount].set(keys[place(n)], keys[place(n) + 1]);
  keys.length = 1;
  let step = 0;
  return count(survive(keys[0]), (key) => maps[step++ % mapCount].get(key));
}

const CHAINS = {
  list: () => count(survive(chain({}, (next, n) => ({ item: [n], next }))), (link) => link.next),
  arrays: () => count(survive(chain([], (next, n) => [next, [n]])), (link) => link[0]),
  leftRope: () => ropeLength((text) => `${text}a`),
  rightRope: () => ropeLength((text) => `a${text}`),
  zigzagRope: () => ropeLength((text, n) => (n % 2 ? `${text}\u1234` : `a${text}`)),
  closures: () => count(survive(chain(Boolean, (next) => () => next)), (link) => link()),
  prototypes() {
    const last = survive(chain(Object.setPrototypeOf({ deepest: 1 }, null), (next) => Object.create(next)));
    return last.deepest === 1 && !("absent" in last) ? count(last, Object.getPrototypeOf) : -1;
  },
  ephemerons: () => ephemerons(1, (n) => n),
  backwardEphemerons: () => ephemerons(1, (n) => links - 1 - n),
  scatteredEphemerons: () => ephemerons(1000, (n) => (n * 7919) % links),
  promises() {
    const { promise, resolve } = Promise.withResolvers();
    const last = survive(chain(promise, (earlier) => earlier.then((n) => n + 1)));
    resolve(0);
    return last;
  },
};

(async () => {
  for (const [name, measure] of Object.entries(CHAINS)) {
    const length = await measure();
    if (length !== links) console.log(`${name} has ${length} links`);
  }
  console.log("done");
})();
