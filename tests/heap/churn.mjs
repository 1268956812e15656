// Makes fresh things and drops them. `churn.mjs KIND` runs a fixed number of steps of one kind, and
// `churn.mjs all SECONDS` takes all kinds in turn for so long. With no kind, it lists them.
// It prints the largest size of the heap in each tenth of the run.

const ROUNDS = 2400;
const STEPS = 500;
const PARTS = 10;

const weakMap = new WeakMap();
const weakSet = new WeakSet();
const table = {};
const byNumber = {};
const map = new Map();
const registry = new FinalizationRegistry(() => {});
const lasting = new ArrayBuffer(64);
const padding = "-".repeat(2000);

function expect(holds) {
  if (!holds) throw new Error("a wrong answer");
}

const KINDS = {
  names(n) {
    if (n % 4 !== 0) return;
    const object = { [`name${n}`]: n };
    object[`other${n}`] = 1;
    table[`key${n}`] = object;
    delete table[`key${n - 400}`];
    expect(JSON.parse(`{"parsed${n}":1}`)[`parsed${n}`] === 1 && Object.keys(object).length === 2);
  },
  indices(n) {
    byNumber[8 * n] = n;
    delete byNumber[8 * (n - 100)];
  },
  longNames(n) {
    if (n % 8 === 0) expect(Object.keys({ [padding + n]: n })[0].length > padding.length);
  },
  symbols(n) {
    const symbol = Symbol(`fresh${n}`);
    expect(Object.defineProperty({ [symbol]: n }, Symbol(), { get: () => n })[symbol] === n);
  },
  registeredSymbols(n) {
    expect(Symbol.for(`registered${n}`) === Symbol.for(`registered${n}`));
  },
  prototypes(n) {
    const base = { method: () => n };
    const object = Object.create(Object.create(base));
    base.later = n;
    expect(object.method() === Object.setPrototypeOf({}, object).later);
  },
  classes(n) {
    class Base {
      #field = n;
      get field() {
        return this.#field;
      }
    }
    expect(new (class extends Base {})().field === n);
  },
  closures(n) {
    map.set(n, ((captured) => () => captured).bind(null, [n])());
    map.delete(n - 100);
    expect(map.get(n)()[0] === n);
  },
  weakMaps(n) {
    const key = {};
    weakMap.set(key, key);
    weakSet.add(key);
    expect(weakMap.get(key) === key && (n % 16 !== 0 || new WeakMap([[weakMap, n]]).get(weakMap) === n));
  },
  weakRefs(n) {
    expect(new WeakRef({ n }).deref().n === n);
  },
  finalizers(n) {
    registry.register({}, n, n % 4 === 0 ? {} : undefined);
  },
  buffers(n) {
    const buffer = new ArrayBuffer(8 + (n % 2000), { maxByteLength: 4096 });
    new Uint8Array(buffer)[0] = new DataView(lasting).getUint8(0) + 1;
    expect(new Uint8Array(buffer.transfer(), 0, 4).subarray(0, 2)[0] === 1);
  },
  patterns(n) {
    if (n % 8 === 0) expect(new RegExp(`(?<group${n}>${n})+x?`, "d").exec(`a${n}`).groups[`group${n}`] === `${n}`);
  },
  tasks(n) {
    if (n % 4 !== 0) return;
    clearTimeout(+setTimeout(expect, n, false));
    Promise.reject(new Error(`${n}`)).catch(() => {});
  },
};

async function churn(kinds, progress) {
  const peaks = Array(PARTS).fill(0);
  for (let round = 0, done = 0; done < 1; done = progress(++round)) {
    for (const kind of kinds) for (let step = 0; step < STEPS; step++) kind(round * STEPS + step);
    const part = Math.floor(done * PARTS);
    peaks[part] = Math.max(peaks[part], process.memoryUsage().heapTotal);
    // A job keeps the targets of the `WeakRef`s that it has used.
    await new Promise(setImmediate);
  }
  console.log(peaks.join(" "));
}

const [name, seconds] = process.argv.slice(2);
if (name === undefined) console.log(Object.keys(KINDS).join("\n"));
else if (name === "all") await churn(Object.values(KINDS), () => process.uptime() / seconds);
else await churn([KINDS[name]], (round) => round / ROUNDS);
