// A `switch` that becomes a jump table takes the same case for every form of a number, and for what is no number.
function dense(code) {
  let seen = "";
  switch (code | 0) {
    case 43: seen += "a";
    case 40: seen += "b"; break;
    case 900: seen += "c"; break;
    default: seen += "d";
    case 41: seen += "e"; break;
    case 46: case 45: seen += "f"; break;
    case -1: seen += "g";
  }
  return seen;
}

function untyped(value) {
  switch (value) {
    case 0: return "zero";
    case 1: return "one";
    case 2: return "two";
    case 3: return "three";
    case 5: return "five";
    case 6: return "six";
    case 8: return "eight";
    default: return "other";
  }
}

const values = JSON.parse('[0, -0, 1, 2, 2.5, 3, 4, 5, 6, 7, 8, 9, -1, 4294967297, "1", true, null, [1]]');
values.push(NaN, undefined, 1n, values[4] * 2, values[4] - 0.5);
for (let round = 0; round < 2; round++) {
  const results = [];
  for (const code of [-(2 ** 31), -1, 0, 39, 40, 41, 42, 43, 44, 45, 46, 47, 900, 2 ** 31 + 40]) results.push(dense(code));
  for (const value of values) results.push(untyped(value));
  console.log(results.join(" "));
}
