const Papa = require("papaparse");

const text = '\ufeffid;name;score;when\r\n1;"Lovelace; Ada";9.5;2024-01-02T03:04:05Z\r\n# note\r\n2;"say ""hi""\r\nagain";-1e3;\r\n3;short\r\n';
const result = Papa.parse(text, { header: true, dynamicTyping: true, comments: "#", skipEmptyLines: true });
console.log(result.data, result.errors, result.meta.delimiter, result.meta.fields);
console.log(JSON.stringify(Papa.unparse(result.data)), Papa.unparse([["=1+1", " a", null]], { escapeFormulae: true }));
let sum = 0;
Papa.parse(Array.from({ length: 2000 }, (_, i) => `${i}\t${i * i}`).join("\n"), {
  step: (row) => (sum += Number(row.data[1])),
  complete: () => console.log(sum),
});
console.log(Papa.parse('a,"unclosed\n').errors);
