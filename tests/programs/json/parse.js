// `JSON.parse`: values, keys in every form, the reviver and the wording of errors.
const show = (text, reviver) => console.log(JSON.stringify(JSON.parse(text, reviver)));
show(' {"a" : [1, -2, 3.5e2, 1E-2, 12345678901, true, false, null], "b": {}, "c": [], "": ""}\r\n');
show('"\\"\\\\\\/\\b\\f\\n\\r\\t\\u0041\\u00e9\\ud83d\\ude00\\ud800 é € 😀"');
show('{"b": 1, "2": 2, "a": 3, "b": 4, "1": 5, "\\u0061": 6}');
// A key that is expected from the object before must match in full.
show(
  '[{"ab": 1, "c": 2}, {"ab": 1, "cd": 2}, {"a": 1}, {"abc": 1}, {"a\\"": 1}, {"a\\"": 2}, {"€": 1}, {"€": 2}, {"ab": 3}]',
);
console.log(JSON.parse("-0"), JSON.parse("1e999"), JSON.parse(12), Object.keys(JSON.parse('{"__proto__": 1}')));
const wide = JSON.parse(`{${Array.from({ length: 200 }, (_, i) => `"k${i}": [${i}]`)}}`);
console.log(Object.keys(wide).length, wide.k0, wide.k63, wide.k199);
const grown = JSON.parse('[{"x": 1}, {}, []]');
grown[0].y = grown[1].z = grown[2][0] = 2;
console.log(grown);
let depth = 0;
for (let nest = JSON.parse('[{"a":'.repeat(50000) + "0" + "}]".repeat(50000)); nest; nest = nest[0].a) depth++;
console.log(depth);

const visits = [];
show('{"a": [1, 2, {"b": 3}], "c": 4, "d": 5}', function (key, value) {
  visits.push(key);
  if (key === "c") Object.freeze(this);
  return value === 2 ? undefined : typeof value === "number" ? value * 10 : value;
});
console.log(visits.join());
show('[1.0, "\\u0061", {"b": -0}, 4]', function (key, value, { source }) {
  if (key === "0") this[3] = 5;
  return source ?? value;
});

const faults = [
  "",
  "{",
  "[",
  "[1,]",
  '{"a":1,}',
  '{"a" 1}',
  '{"a":1 2}',
  "[1 2]",
  "1 2",
  "-",
  "01",
  "1.",
  "1e",
  '"a',
  '"\n"',
];
faults.push(
  '"\\x"',
  '"\\u12g"',
  '"\\',
  '"\\€"',
  "tru",
  "trux",
  "tr1",
  'tr"',
  "{1}",
  "[\r\n1,\n2 3]",
  "\0",
  "\u0131",
  undefined,
  {},
);
faults.push("x".repeat(30), `[${"1".repeat(20)},x,${"1".repeat(20)}]`, `[${"1".repeat(30)},x]`);
for (const text of faults) {
  try {
    console.log("accepted", JSON.parse(text));
  } catch (error) {
    console.log(error.name, JSON.stringify(error.message));
  }
}
