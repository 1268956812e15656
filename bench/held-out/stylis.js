// Flattens and prefixes generated style sheets with nested rules.
import { compile, middleware, prefixer, serialize, stringify } from "stylis";
import { Random, times } from "../lib/random.js";
import { Checksum } from "../lib/checksum.js";
import { word } from "../lib/generate.js";

const ROUNDS = 130;

const random = new Random(203);

function declaration() {
  switch (random.below(7)) {
    case 0: return "display: flex;";
    case 1: return `transform: rotate(${random.below(360)}deg) scale(1.${random.below(9)});`;
    case 2: return `background: url("/${word(random)}.png") no-repeat, rgba(0, 0, ${random.below(255)}, .5);`;
    case 3: return `user-select: none; /* ${word(random)} */`;
    case 4: return `transition: transform ${random.below(900)}ms ease-in;`;
    default: return `margin: ${random.below(20)}px calc(100% - ${random.below(9)}em);`;
  }
}

function rule(depth) {
  const head = random.pick([`.${word(random)}`, `&:hover, & > .${word(random)}`, "&::placeholder", `@media (min-width: ${random.below(999)}px)`]);
  const nested = depth > 0 ? times(random.below(3), () => rule(depth - 1)) : [];
  return `${head} {\n${times(random.int(2, 5), declaration).concat(nested).join("\n")}\n}`;
}

const sheets = times(8, () => times(40, () => `.${word(random)} {\n${rule(3)}\n}`).join("\n"));
const sum = new Checksum();
for (let round = 0; round < ROUNDS; round++) {
  sum.text(serialize(compile(sheets[round % sheets.length]), middleware([prefixer, stringify])));
}
console.log(`checksum ${sum.hex()}`);
