// localeCompare orders as the en-US locale does.
const show = (...values) => console.log(values.map((value) => JSON.stringify(value) ?? "undefined").join(" "));

show(["b", "A", "a", "B", "é", "e", "Z", "_", "10", "9", "", "ab", "a b", "π", "-"].sort((x, y) => x.localeCompare(y)));
show("é".localeCompare("e\u0301"), "a".localeCompare("B"), "undefined".localeCompare());
