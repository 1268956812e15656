// Iterators and their results.
const TRIPS = 20000;

(function () {
  const xs = [1, 2, 3, 4];
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      for (const x of xs) s += x;
    }
    return s;
  }
  console.log("array", run(TRIPS));
})();

(function () {
  const xs = [1, 2, 3, 4];
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      for (const [k, x] of xs.entries()) s += x + k;
    }
    return s;
  }
  console.log("entries", run(TRIPS));
})();

(function () {
  const xs = new Int32Array([1, 2, 3, 4]);
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      for (const x of xs) s += x;
    }
    return s;
  }
  console.log("typed array", run(TRIPS));
})();

(function () {
  const m = new Map([
    [1, 2],
    [3, 4],
  ]);
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      for (const [k, v] of m) s += k + v;
      for (const v of m.values()) s += v;
    }
    return s;
  }
  console.log("Map", run(TRIPS));
})();

(function () {
  const m = new Set([1, 2, 3]);
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      for (const k of m) s += k;
    }
    return s;
  }
  console.log("Set", run(TRIPS));
})();

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      for (const c of "abc") s += c.length;
    }
    return s;
  }
  console.log("string", run(TRIPS));
})();

(function () {
  class R {
    constructor(n) {
      this.n = n;
    }
    [Symbol.iterator]() {
      let i = 0;
      const n = this.n;
      return {
        next() {
          return i < n ? { value: i++, done: false } : { value: undefined, done: true };
        },
      };
    }
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      for (const k of new R(3)) s += k;
    }
    return s;
  }
  console.log("iterator with a closure", run(TRIPS));
})();

(function () {
  class It {
    constructor(n) {
      this.i = 0;
      this.n = n;
    }
    next() {
      if (this.i < this.n) return { value: this.i++, done: false };
      return { value: undefined, done: true };
    }
    [Symbol.iterator]() {
      return this;
    }
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      for (const k of new It(3)) s += k;
    }
    return s;
  }
  console.log("iterator class", run(TRIPS));
})();

(function () {
  const xs = [1, 2, 3, 4];
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const it = xs[Symbol.iterator]();
      for (let r = it.next(); !r.done; r = it.next()) s += r.value;
    }
    return s;
  }
  console.log("calls of next", run(TRIPS));
})();

(function () {
  function* g(n) {
    for (let i = 0; i < n; i++) yield i;
  }
  function run(n) {
    let s = 0;
    for (const x of g(n)) s += x;
    return s;
  }
  console.log("generator", run(TRIPS));
})();
