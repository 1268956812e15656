// Literals and instances: nested, merged, copied and carried round a loop.
const TRIPS = 20000;

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const p = { x: i, y: i + 1 };
      s += p.x + p.y;
    }
    return s;
  }
  console.log("literal", run(TRIPS));
})();

(function () {
  class P {
    constructor(x, y) {
      this.x = x;
      this.y = y;
    }
    add(o) {
      return new P(this.x + o.x, this.y + o.y);
    }
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += new P(i, 1).add(new P(2, i)).y;
    }
    return s;
  }
  console.log("constructed", run(TRIPS));
})();

(function () {
  class A {
    constructor(x) {
      this.x = x;
    }
  }
  class B extends A {
    constructor(x, y) {
      super(x);
      this.y = y;
    }
  }
  class C extends B {}
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const c = new C(i, 2);
      s += c.x + c.y;
    }
    return s;
  }
  console.log("derived", run(TRIPS));
})();

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const p = { a: { x: i }, b: { c: { y: 2 } } };
      s += p.a.x + p.b.c.y;
    }
    return s;
  }
  console.log("nested", run(TRIPS));
})();

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const p = i & 1 ? { x: i, y: 1 } : { x: 2, y: i };
      s += p.x - p.y;
    }
    return s;
  }
  console.log("merged", run(TRIPS));
})();

(function () {
  function run(n) {
    let p = { x: 0, y: 1 };
    for (let i = 0; i < n; i++) {
      p = { x: p.y, y: (p.x + p.y) % 1000 };
    }
    return p.x;
  }
  console.log("carried", run(TRIPS));
})();

(function () {
  class V {
    constructor(x, y) {
      this.x = x;
      this.y = y;
    }
    add(o) {
      return new V(this.x + o.x, this.y + o.y);
    }
  }
  function run(n) {
    let p = new V(0, 0);
    for (let i = 0; i < n; i++) {
      p = p.add(new V(1, 0.5));
    }
    return p.x + p.y;
  }
  console.log("carried instance", run(TRIPS));
})();

(function () {
  function run(n) {
    let p = { x: 0, y: 1 };
    for (let i = 0; i < n; i++) {
      p = { x: p.y, y: (p.x + p.y) % 1000 };
    }
    return JSON.stringify(p);
  }
  console.log("carried and then used", run(TRIPS));
})();

(function () {
  function run(n) {
    let p = { a: { x: 0 }, y: 1 };
    for (let i = 0; i < n; i++) {
      p = { a: { x: p.y }, y: (p.a.x + p.y) % 1000 };
    }
    return p.y;
  }
  console.log("carried and nested", run(TRIPS));
})();

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const a = { x: i, y: 1 };
      const b = { ...a, z: 2 };
      s += b.x + b.z;
    }
    return s;
  }
  console.log("object spread", run(TRIPS));
})();

(function () {
  function f({ a = 1, b = 2 } = {}) {
    return a + b;
  }
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      s += f({ a: i }) + f();
    }
    return s;
  }
  console.log("options", run(TRIPS));
})();

(function () {
  function run(n) {
    let s = 0;
    for (let i = 0; i < n; i++) {
      const p = { x: i, y: 1 };
      try {
        s += p.x;
      } finally {
        s += p.y;
      }
    }
    return s;
  }
  console.log("inside try", run(TRIPS));
})();
