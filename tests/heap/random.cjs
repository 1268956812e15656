// A seeded source of choices, the same on every engine. It calls no built-in that a test might replace.

const { imul } = Math;

module.exports = function choices(seed) {
  let state = seed;
  function below(bound) {
    state = (state + 0x9e3779b9) | 0;
    const mixed = imul(state ^ (state >>> 16), 0x85ebca6b);
    return (imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) % bound;
  }
  return { below, pick: (list) => list[below(list.length)] };
};
