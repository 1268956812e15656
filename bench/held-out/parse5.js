// Parses generated HTML pages, some of them badly nested, and serialises them again.
import { parse, serialize } from "parse5";
import { Random, times } from "../lib/random.js";
import { Checksum } from "../lib/checksum.js";
import { sentence, word, words } from "../lib/generate.js";

const ROUNDS = 130;

const random = new Random(201);

function inline() {
  switch (random.below(6)) {
    case 0: return `<a href="/${word(random)}?page=${random.below(9)}&amp;all" class='${words(random, 2)}'>${word(random)}</a>`;
    case 1: return `<b>${word(random)} <i>${word(random)}</b> ${word(random)}</i>`;
    case 2: return `&copy; &#${random.int(65, 90)}; &notin; <br>`;
    default: return sentence(random);
  }
}

function block(depth) {
  switch (random.below(depth > 0 ? 6 : 4)) {
    case 0: return `<ul>${times(random.int(2, 6), () => `<li>${inline()}`).join("")}</ul>`;
    case 1: return `<table>${times(3, () => `<tr><td>${random.below(99)}<td>${inline()}`).join("\n")}</table>`;
    case 2: return `<!-- ${word(random)} --><input type=text value="${word(random)}" disabled>`;
    case 3: return `<p>${times(4, inline).join(" ")}`;
    default: return `<div id="${word(random)}">${times(4, () => block(depth - 1)).join("\n")}</div>`;
  }
}

const pages = times(8, () => `<!doctype html><title>${words(random, 3)}</title>${times(30, () => block(2)).join("\n")}`);
const sum = new Checksum();
for (let round = 0; round < ROUNDS; round++) {
  sum.text(serialize(parse(pages[round % pages.length], { sourceCodeLocationInfo: round % 4 === 0 })));
}
console.log(`checksum ${sum.hex()}`);
