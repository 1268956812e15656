// `fits.js BYTES` keeps about so much alive while it makes thirty times as much garbage, in several ways.

const bytes = Number(process.argv[2]);
const TURNS = 30;

/** Replaces the oldest of the things that it keeps, so that all of them live long enough to be promoted. */
function rotate(name, size, make, read) {
  const ring = Array.from({ length: Math.ceil(bytes / size) }, (_, n) => make(n));
  for (let n = ring.length; n < TURNS * ring.length; n++) {
    if (read(ring[n % ring.length]) !== n - ring.length) throw new Error(`${name} is wrong at ${n}`);
    ring[n % ring.length] = make(n);
  }
}

/** A node that is dead but old keeps all later ones alive until a major collection. */
function queue() {
  const length = Math.ceil(bytes / 32);
  let head = { n: 0, next: null };
  let tail = head;
  for (let n = 1; n < TURNS * length; n++) {
    tail = tail.next = { n, next: null };
    if (n >= length) head = head.next;
  }
  if (tail.n - head.n !== length - 1) throw new Error("the queue is wrong");
}

/** Buffers that were refused must fit once others are dropped. */
function refill() {
  const buffers = [];
  for (let turn = 0; turn < 2; turn++) {
    try {
      for (;;) buffers.push(new ArrayBuffer(bytes / 2));
    } catch (error) {
      if (!(error instanceof RangeError) || buffers.length < 3) throw error;
    }
    buffers.length = 0;
  }
}

const first = (list) => list[0];
const quarter = Math.ceil(bytes / 4);
rotate("objects", 56, (n) => [n], first);
rotate("mixed sizes", 2000, (n) => Array(1 + ((n * 7919) % 480)).fill(n), first);
rotate("large arrays", quarter, (n) => Array(quarter >> 3).fill(n), first);
rotate("large strings", quarter, (n) => [n, "x".repeat(quarter)].join(), parseInt);
rotate("large buffers", quarter, (n) => new Int32Array(quarter >> 2).fill(n), first);
queue();
refill();
console.log("done");
