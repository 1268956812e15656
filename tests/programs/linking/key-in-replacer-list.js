// `JSON.stringify` looks up the names in a list, enumerable or not.
console.log(JSON.stringify(Math, [["SQ", "RT2"].join("")]));
console.log(JSON.stringify({ a: [1] }, null, 1), JSON.stringify(), JSON.stringify({ a: 1 }, "a"));
