// Objects that escape now and then are built only there.
const TRIPS = 20000;

(function () {
  let kept;
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const p = { x: i, y: { z: 1 } };
      if (i % 5000 == 7) kept = p;
      s += p.x + p.y.z;
    }
    return s + kept.x;
  }
  console.log("stored", run(TRIPS));
})();

(function () {
  const log = [];
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const p = { x: i, y: 1 };
      s += p.x;
      if (i % 5000 == 7) log.push(JSON.stringify(p));
    }
    return s + log.length;
  }
  console.log("passed to a call", run(TRIPS));
})();

(function () {
  function run(n) {
    let best = { x: 0, d: 1e9 };
    for (let i = 0; i < n; i++) {
      const p = { x: i, d: (i * 7919 + 13) % 100003 };
      if (p.d < best.d) best = p;
    }
    return best.x;
  }
  console.log("best so far", run(TRIPS));
})();

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const p = { x: i, y: 1 };
      if (p.x < 0) throw p;
      s += p.x;
    }
    return s;
  }
  console.log("thrown", run(TRIPS));
})();
