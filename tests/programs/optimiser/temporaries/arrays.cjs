// Small arrays: written, grown, indexed, destructured and spread.
const TRIPS = 20000;

(function () {
  function dm(a, b) {
    return [(a / b) | 0, a % b];
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const [q, r] = dm(i, 7);
      s += q + r;
    }
    return s;
  }
  console.log("pair", run(TRIPS));
})();

(function () {
  function run(n) {
    let a = 0,
      b = 1;
    for (let i = 0; i < n; i++) {
      [a, b] = [b, (a + b) % 1000];
    }
    return a;
  }
  console.log("swap", run(TRIPS));
})();

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const a = [0, 0, 0];
      a[0] = i;
      a[1] = a[0] + 1;
      a[2] += 2;
      s += a[0] + a[1] + a[2];
    }
    return s;
  }
  console.log("written", run(TRIPS));
})();

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const a = [];
      a.push(i);
      a.push(2);
      s += a[0] + a[1] + a.length;
    }
    return s;
  }
  console.log("pushed", run(TRIPS));
})();

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const a = [i, 2, 3];
      s += a[i % 3];
    }
    return s;
  }
  console.log("indexed", run(TRIPS));
})();

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      for (const d of [i, 2, 3]) s += d;
    }
    return s;
  }
  console.log("loop over a literal", run(TRIPS));
})();

(function () {
  function run(n) {
    let p = [0, 1];
    for (let i = 0; i < n; i++) {
      p = [p[1], (p[0] + p[1]) % 1000];
    }
    return p[0];
  }
  console.log("carried array", run(TRIPS));
})();

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const a = [i, 1];
      const b = [...a, 2];
      const [h, ...t] = b;
      s += b[2] + h + t.length;
    }
    return s;
  }
  console.log("array spread", run(TRIPS));
})();
