// Wide text is scanned as bytes, so units that share a byte with JSON's syntax must not be taken for it.
const units = [0xff, 0x100, 0x122, 0x15c, 0x2200, 0x7fff, 0x8000, 0x8022, 0xd800, 0xdc00, 0xff5c, 0xffff];
for (const unit of units) {
  const odd = String.fromCharCode(unit);
  const found = [];
  for (let pad = 0; pad < 18; pad++) {
    const text = "x".repeat(pad) + odd;
    const [first, second, third] = JSON.parse(`[{"${text}":"${text}\\n€"},{"${text}":"${odd}"},{"${"x".repeat(pad)}\u0101":1}]`);
    found.push(first[text] === `${text}\n€` && second[text] === odd && !(text in third));
  }
  const messages = [`["€",${odd}]`, `["€\\${odd}"]`, `["€"]${odd}`].map((text) => {
    try {
      return JSON.parse(text);
    } catch (error) {
      return escape(error.message);
    }
  });
  console.log(unit, found.every(Boolean), messages.join("|"));
}
console.log(JSON.parse('["語", 1.50]', (key, value, { source }) => source ?? value));
