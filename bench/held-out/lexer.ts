// Held-out kernel: a tokeniser and a precedence-climbing evaluator for arithmetic text.
import { Random } from "../lib/random.js";

const ROUNDS = 500;

type Token = { kind: "number"; value: number } | { kind: "name"; text: string } | { kind: "sign"; text: string };

const PRECEDENCE: Record<string, number> = { "+": 1, "-": 1, "*": 2, "%": 2 };

const isDigit = (c: string): boolean => c >= "0" && c <= "9";
const isLetter = (c: string): boolean => c >= "a" && c <= "z";

function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < text.length;) {
    const start = at;
    if (text[at] === " ") {
      at++;
    } else if (isDigit(text[at])) {
      while (at < text.length && isDigit(text[at])) at++;
      tokens.push({ kind: "number", value: Number(text.slice(start, at)) });
    } else if (isLetter(text[at])) {
      while (at < text.length && isLetter(text[at])) at++;
      tokens.push({ kind: "name", text: text.slice(start, at) });
    } else {
      tokens.push({ kind: "sign", text: text[at++] });
    }
  }
  return tokens;
}

function evaluate(tokens: Token[], names: Map<string, number>): number {
  let at = 0;
  function operand(): number {
    const token = tokens[at++];
    if (token.kind === "number") return token.value;
    if (token.kind === "name") return names.get(token.text) ?? 0;
    const inner = expression(1);
    at++;
    return inner;
  }
  function expression(least: number): number {
    let left = operand();
    while (at < tokens.length) {
      const token = tokens[at];
      if (token.kind !== "sign" || !(PRECEDENCE[token.text] >= least)) break;
      at++;
      const right = expression(PRECEDENCE[token.text] + 1);
      if (token.text === "+") left += right;
      else if (token.text === "-") left -= right;
      else if (token.text === "*") left = (left * right) % 10007;
      else left %= Math.abs(right) + 1;
    }
    return left;
  }
  return expression(1);
}

const random = new Random(11);
const NAMES = ["width", "height", "depth", "n"];

function generate(depth: number): string {
  if (depth === 0) return random.chance(0.5) ? String(random.below(1000)) : random.pick(NAMES);
  const text = `${generate(depth - 1)} ${random.pick(["+", "-", "*", "%"])} ${generate(depth - 1)}`;
  return random.chance(0.3) ? `(${text})` : text;
}

const sources = Array.from({ length: 40 }, () => generate(7));
let total = 0;
for (let round = 0; round < ROUNDS; round++) {
  const names = new Map(NAMES.map((name, index) => [name, round + index]));
  for (const source of sources) total += evaluate(tokenise(source), names);
}
console.log("lexer", total);
