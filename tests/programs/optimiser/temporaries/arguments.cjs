// Rest, spread, `arguments` and `apply`, inlined or not.
const TRIPS = 20000;

(function () {
  function f(...r) {
    return r[0] + r[1] + r.length;
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += f(i, 2);
    }
    return s;
  }
  console.log("rest", run(TRIPS));
})();

(function () {
  function f(...r) {
    let t = 0;
    for (let j = 0; j < r.length; j++) t += r[j];
    return t;
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += f(i, 2, 3);
    }
    return s;
  }
  console.log("loop over a rest", run(TRIPS));
})();

(function () {
  function f(...r) {
    let t = 0;
    for (const x of r) t += x;
    return t;
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += f(i, 2, 3);
    }
    return s;
  }
  console.log("for…of over a rest", run(TRIPS));
})();

(function () {
  function g(a, b, c) {
    return a + b + c;
  }
  function f(...r) {
    return g(1, ...r);
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const list = [i, 1, 2];
      s += f(i, 2) + g(...list);
    }
    return s;
  }
  console.log("spread in a call", run(TRIPS));
})();

(function () {
  const xs = [1, 2, 3];
  function g(a, b, c) {
    return a + b + c;
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += g(...xs) + Math.max(...xs) + g.apply(null, xs);
    }
    return s;
  }
  console.log("spread of a lasting array", run(TRIPS));
})();

(function () {
  function f() {
    return arguments[0] + arguments[1] + arguments.length;
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += f(i, 2);
    }
    return s;
  }
  console.log("arguments", run(TRIPS));
})();

(function () {
  function f(a, b) {
    return arguments.length > 1 ? arguments[0] + b : a;
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += f(i, 2) + f(1);
    }
    return s;
  }
  console.log("arguments with parameters", run(TRIPS));
})();

(function () {
  function f() {
    let t = 0;
    for (let j = 0; j < arguments.length; j++) t += arguments[j];
    return t;
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += f(i, 2, 3, 4, 5);
    }
    return s;
  }
  console.log("loop over arguments", run(TRIPS));
})();

(function () {
  function g(a, b) {
    return a + b;
  }
  function f() {
    return g.apply(this, arguments);
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += f(i, 2) + g.apply(null, [i, 1]) + g.call(null, i, 1);
    }
    return s;
  }
  console.log("apply", run(TRIPS));
})();

(function () {
  function f(d) {
    if (d <= 0) return arguments.length + arguments[1];
    return f(d - 1, arguments[1]);
  }
  function r(d, ...t) {
    return d <= 0 ? t.length + t[0] : r(d - 1, t[0]);
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += f(2, i) + r(2, i);
    }
    return s;
  }
  console.log("recursive", run(TRIPS));
})();

(function () {
  const fs = [1, 2, 3, 4, 5].map((k) =>
    k == 1
      ? function () {
          return a.apply(this, arguments);
        }
      : k == 2
        ? function (...r) {
            return a(...r);
          }
        : k == 3
          ? function (...r) {
              return a.apply(null, r);
            }
          : k == 4
            ? (x) => x
            : (x, y) => y,
  );
  function a(x, y) {
    return x + y;
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += fs[i % 5](i, 1);
    }
    return s;
  }
  console.log("many callees", run(TRIPS));
})();
