import { measure, sum } from "../lib/cases.js";

class Refusal extends Error {
  constructor(message, code) {
    super(message);
    this.name = "Refusal";
    this.code = code;
  }
}

function descend(depth, fail) {
  return depth === 0 ? fail() : descend(depth - 1, fail) + 1;
}

/** A failure four calls down, once for every fifty elements. */
const caught = (fail, read) => (n) =>
  sum(n / 50, () => {
    try {
      return descend(4, fail);
    } catch (thrown) {
      return read(thrown);
    }
  });

await measure({
  "throwing a record": caught(() => { throw { code: 1 }; }, (thrown) => thrown.code),
  "throwing an Error": caught(() => { throw new Error("no"); }, (error) => error.message.length),
  "throwing a subclass": caught(() => { throw new Refusal("no", 2); }, (error) => error.code),
  "a TypeError from the language": caught(() => [][0].missing, (error) => error.name.length),
  "reading the stack": caught(() => { throw new Error("no"); }, (error) => error.stack.indexOf("\n")),
});
