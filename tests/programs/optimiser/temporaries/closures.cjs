// Closures and their environments.
const TRIPS = 20000;

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const f = (x) => x + i;
      s += f(1);
    }
    return s;
  }
  console.log("closure", run(TRIPS));
})();

(function () {
  function mk() {
    let c = 0;
    return () => ++c;
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const f = mk();
      f();
      s += f();
    }
    return s;
  }
  console.log("counter", run(TRIPS));
})();

(function () {
  const xs = [1, 2, 3, 4];
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      xs.forEach((x) => {
        s += x + i;
      });
      s += xs.reduce((a, x) => a + x * i, 0);
      if (xs.some((x) => x === i)) s++;
    }
    return s;
  }
  console.log("callback", run(TRIPS));
})();
