// Chains of `===` against constants, and the index and bit operands that are not plain integers.
const odd = [0, -0, 1, 0.5 + 0.5, 1.5, NaN, 2 ** 31, -(2 ** 31), 2 ** 32 + 1, 2 ** 63, -1, "1", true, null, undefined, 1n, [1]];

function number(x) {
  switch (x) {
    case 0: return "zero";
    case 1: return "one";
    case -1: return "minus";
    case 2: case 3: case 4: return "few";
    case -2147483648: return "least";
    case 2147483647: return "most";
    default: return "other";
  }
}

const long = "0123456789".repeat(7);
function text(x) {
  switch (x) {
    case "": return "empty";
    case "if": return "keyword";
    case "é": return "narrow";
    case "€uro": return "wide";
    case "0123456789012345678901234567890123456789012345678901234567890123": return "longest";
    case "0123456789012345678901234567890123456789012345678901234567890123456789": return "too long";
    default: return "other";
  }
}

function texts(round) {
  const key = "no" + round;
  const table = { [key]: 1 };
  const made = ["i" + "xf".slice(1), "€if".slice(1), "é€".slice(0, 1), ["€", "uro"].join(""), "x".slice(1), key, Object.keys(table)[0]];
  return [...made, long, long.slice(0, 64), long.slice(0, 32) + long.slice(32, 64), long.slice(0, 65), new String("if"), 0, Symbol.iterator];
}

function indexed(string, at) {
  return `${string.charCodeAt(at)} ${string.charAt(at)} ${string.slice(at)} ${string.slice(0, at)} ${string.at(at)}`;
}

function bits(cells) {
  let result = 0;
  for (let i = 0; i <= cells.length; i++) result = (result * 31 + ((cells[i] << 1) | 1) + (cells[i] & 6) + (5 ^ cells[i])) | 0;
  return result;
}

for (let round = 0; round < 3; round++) {
  console.log(odd.map(number).join());
  const all = texts(round);
  console.log(all.map(text).join(), all.map(text).join() === all.map(text).join());
  console.log([1, 1.9, -0.9, -1.5, NaN, Infinity, -Infinity, 2 ** 31, 2 ** 32 + 1, -(2 ** 40), "2", null, undefined].map((at) => indexed("abcd", at)).join("|"));
  const sparse = [3, 4];
  sparse[4] = 9;
  console.log(bits([1, 2, 3]), bits(sparse), bits([true, false, null, 2.5, 2 ** 32 + 3]), bits([1, "7", { valueOf: () => 3 }]));
}
