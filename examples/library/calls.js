// What Node and the page both ask of the library.

export function callLibrary({ greet, percentOff, checksum, quote }) {
  const lines = [
    { name: "tea", unitCents: 450, quantity: 2 },
    { name: "crème", unitCents: 300, quantity: 1 },
  ];
  const quotes = [quote(lines, "standard"), quote(lines, "express", "WELCOME")];
  return [
    greet("Ada"),
    percentOff(1999, 25),
    checksum(new TextEncoder().encode("Wikipedia")),
    ...quotes.map(({ number, totalCents, summary }) => `${number}: ${totalCents} for ${summary}`),
  ].join("\n");
}
