// Labels, switch, finally, and the closing of iterators.
const log = [];
const flush = (...values) => console.log(...values, log.splice(0).join(" "));

outer: for (let i = 0; i < 3; i++) {
  for (let j = 0; ; j++) {
    try {
      try {
        if (j === 1) continue outer;
        if (i === 2) break outer;
        log.push(`${i}${j}`);
      } finally {
        log.push("a");
      }
    } finally {
      log.push("b");
    }
  }
}
flush();

function lastTurn(skip) {
  let turn = 0;
  done: {
    if (skip) break done;
    while (true) {
      if (log.push("t") > 2) break done;
      turn++;
    }
  }
  return turn;
}
flush(lastTurn(true), lastTurn(false));

function overrides(kind) {
  let state = 0;
  block: try {
    state = 1;
    if (kind === 0) return "try";
    if (kind === 1) throw "thrown";
    state = 2;
    break block;
  } catch (error) {
    log.push(error, state);
    throw "again";
  } finally {
    if (kind === 1) return "finally";
  }
  return state;
}
flush(overrides(0), overrides(1), overrides(2));

for (const n of [0, 1, 2, "1", undefined]) {
  switch (n) {
    case 0: log.push("zero");
    default: log.push("default");
    case 1: log.push("one"); break;
    case undefined: continue;
    case 2: log.push("two");
  }
  log.push(";");
}
flush();

const noisy = (name) => ({
  [Symbol.iterator]: () => ({
    next: () => ({ done: false, value: name }),
    return() {
      log.push(`close-${name}`);
      if (name === "bad") throw "from return";
      return {};
    },
  }),
});
flush((() => { for (const a of noisy("a")) for (const b of noisy("b")) return a + b; })());
try { for (const x of noisy("bad")) throw "from body"; } catch (error) { flush(error); }
try { for (const x of noisy("bad")) try { break; } catch { log.push("wrong"); } } catch (error) { flush(error); }
let turns = 0;
again: do { for (const x of noisy("c")) continue again; } while (++turns < 2);
flush();
const object = { a: 1, b: 2, c: 3 };
for (const key in object) { log.push(key); delete object.b; }
for (const key in null) log.push(key);
flush();
