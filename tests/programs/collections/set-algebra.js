// The methods that combine sets, and what they ask of a set-like object.
const methods = ["union", "intersection", "difference", "symmetricDifference", "isSubsetOf", "isSupersetOf", "isDisjointFrom"];
const show = (result) => (result instanceof Set ? `{${[...result]}}` : result);

function setLike(values, log) {
  return {
    size: values.length,
    has(value) {
      log.push(`has(${value})`);
      return values.includes(value);
    },
    *keys() {
      try {
        for (const value of values) {
          log.push(`key(${value})`);
          yield value;
        }
      } finally {
        log.push("end");
      }
    },
  };
}

for (const method of methods) {
  for (const values of [[3, 1], [4, 3, 2, 1], [7]]) {
    const log = [];
    console.log(method, show(new Set([1, 2, 3])[method](setLike(values, log))), log.join(" "));
  }
}

for (const operand of [[], { size: -1 }, { size: 1, has: 1 }, { size: 1, has() {}, keys: () => 1 }, 1]) {
  try {
    new Set().union(operand);
  } catch (error) {
    console.log(error.name);
  }
}
console.log(show(new Set("hello").union(new Map([["w", 1]]))), [...new Set([1, 2]).entries()].join(";"));
console.log(Set.prototype.keys === Set.prototype.values, Set.prototype.keys.name);
