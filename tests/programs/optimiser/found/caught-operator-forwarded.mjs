// Forwarding shows that a sum inside `try` is of Numbers and is a repeat, though its block still has a handler.
const seen = [];
function hide(value) {
  return new Set([[value]]).values().next().value[0];
}
function outer() {
  var c = 1;
  const o = { x: 1 };
  function run() {
    try {
      for (let i = 0; i < 10; i++) {
        c = (c * 31 + o.x) | 0;
        if (i === 0) c = hide(2147483647);
        c = (c * 31 + o.x) | 0;
        c = (c + (((c + c + 1) | 0) + +(c + c))) | 0;
        seen.push(c);
      }
    } finally {
      seen.push("end");
    }
  }
  run();
}
[outer].forEach((f) => f());
console.log(seen.join());
