// Builds a full-text index of generated articles, and searches it by prefix and with misspellings.
import MiniSearch from "minisearch";
import { Random, times } from "../lib/random.js";
import { sentence, word, words } from "../lib/generate.js";

const ROUNDS = 15;

const random = new Random(204);
const coinage = () => word(random).slice(0, 3) + word(random);
let found = 0;
let ids = 0;
for (let round = 0; round < ROUNDS; round++) {
  const index = new MiniSearch({ fields: ["title", "text"], storeFields: ["title"] });
  const text = () => times(4, () => `${sentence(random)} ${coinage()}`).join(" ");
  index.addAll(times(300, (id) => ({ id, title: words(random, 3), text: text() })));
  for (const query of times(30, () => `${coinage()} ${word(random).slice(0, 4)}`)) {
    for (const { id } of index.search(query, { prefix: true, fuzzy: 0.2, boost: { title: 2 } })) {
      found++;
      ids += id;
    }
  }
}
console.log(`found ${found}, sum of ids ${ids}`);
