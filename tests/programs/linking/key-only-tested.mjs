// No computed key's result is called or passed on, so the built-ins that no code names have no code.
const words = "the constructor and toString of the valueOf map and normalize hasOwnProperty".split(" ");
const counts = {};
for (const word of words) counts[word] = (counts[word] ?? 0) + 1;
console.log(JSON.stringify(counts));

for (const word of "padEnd nothing flatMap toPrecision constructor bind groupBy".split(" ")) {
  let line = word;
  for (const holder of ["", [], 1, Object, () => {}]) {
    line += ` ${typeof holder[word]} ${holder[word] ? `${holder[word]}`.length : 0} ${word in Object(holder)}`;
  }
  console.log(line, Object.hasOwn(Object, word), [][word] === [][word], ""[word] === [][word]);
}
const name = "jo" + String.fromCharCode(105, 110);
console.log([][name] === [].join, [1, 2].join("-"), Object.getOwnPropertyNames(Number).includes("isSafe" + name.slice(4) + "Integer"));
const target = Object.assign({}, { [name]: 1 });
target[name + "ed"] = 2;
delete Array["o" + "f".repeat(words.length > 0)];
console.log(JSON.stringify(target), typeof Array["fo".split("").reverse().join("")]);
