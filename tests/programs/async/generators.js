// Async generators answer queued requests in order, and for-await closes what it leaves.
let tick = 0;
let clock = Promise.resolve();
for (let count = 0; count < 40; count++) clock = clock.then(() => tick++);

async function* source() {
  try {
    yield (yield Promise.resolve(1)) + (await 10);
    yield* [Promise.resolve("inner")];
  } finally {
    await null;
  }
  return Promise.resolve("end");
}
for (const plan of ["nnnnn", "rn", "tn", "nrn", "ntn", "nnnrr"]) {
  const generator = source();
  [...plan].forEach((letter, index) =>
    generator[{ n: "next", r: "return", t: "throw" }[letter]](index).then(
      ({ value, done }) => console.log(tick, plan, index, value, done),
      (error) => console.log(tick, plan, index, "rejected", error),
    ),
  );
}
source()
  .next.call({})
  .catch((error) => console.log(tick, error.name));

function* promises() {
  try {
    yield Promise.resolve("a");
    yield Promise.reject("b");
  } finally {
    console.log("closed");
  }
}
clock.then(async () => {
  for await (const value of promises()) {
    console.log(value);
    break;
  }
  try {
    for await (const value of promises()) console.log(value);
  } catch (error) {
    console.log("caught", error);
  }
  console.log((await Array.fromAsync(source(), async (value, index) => `${value}@${index}`)).join());
  console.log((await Array.fromAsync({ length: 2, 0: Promise.resolve(1), 1: 2 })).join());
  await Array.fromAsync(promises(), () => null.x).catch((error) => console.log(error.name));
  await Array.fromAsync(null).catch((error) => console.log(error.name));
});
