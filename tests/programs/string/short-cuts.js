// Generated inputs on both sides of each short cut for ASCII, small integers and whole words.
let seed = 7;
const random = (limit) => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) % 1000003 % limit;
const text = (alphabet, most) => Array.from({ length: random(most) }, () => alphabet[random(alphabet.length)]).join("");
const ascii = String.fromCharCode(...Array.from({ length: 128 }, (_, i) => i));
function check(name, make) {
  let hash = 0;
  for (let round = 0; round < 600; round++) {
    let result;
    try {
      result = `${make()}`;
    } catch (error) {
      result = error.name;
    }
    for (let i = 0; i < result.length; i++) hash = (Math.imul(hash, 31) + result.charCodeAt(i)) | 0;
  }
  console.log(name, hash);
}

console.log(JSON.stringify([...ascii].sort((a, b) => a.localeCompare(b)).join("")));
check("localeCompare", () => text("aAlL\0 é·1", 4).localeCompare(text("aAlL\0 é·1", 4)));
check("case", () => text(ascii, 40).toUpperCase() + text(ascii, 40).toLowerCase());
check("lastIndexOf", () => text("abcdef\x60é", 40).lastIndexOf(text("ab", 3), random(50)));
check("indexOf", () => text("abcdef\x60é", 40).indexOf(text("ab", 3), random(20)));
check("normalize", () => text("ae<\u0301\u0338\u0323éﬁ\u1100\u1161\ud800", 12).normalize(["NFC", "NFD", "NFKC", "NFKD"][random(4)]));
check("fromCharCode", () => String.fromCharCode(random(300), random(200) + 65536, random(200) + 0.5));
check("parseInt", () => parseInt(text("0123456789012345678x -", 13), [0, 10, 16][random(3)]));
check("toString", () => (random(1000) * 2 ** random(40) - 9).toString([10, 2, 16, 36][random(4)]));
check("toBase64", () => Uint8Array.from(text("\0a\xfb\xff", 12), (c) => c.charCodeAt(0)).toBase64({ alphabet: random(2) ? "base64" : "base64url", omitPadding: !random(2) }));
check("fromBase64", () => Uint8Array.fromBase64(text("AZaz09+/AZaz09+/AZaz09+/ =é", 18)));
check("array indexOf", () => Array.from({ length: 30 }, () => (random(40) - 9) / 2 || -0).indexOf((random(40) - 9) / 2));
check("dates", () => new Date((random(200001) - 100000) * 864e8 / (random(2) ? 1 : 1000) + random(3) - 1).toISOString());
for (const pattern of [/abc|cab|bad/g, /[ab]{2}c+d?/gi, /(?:a|b+)c*d\b/g, /(?:ab|ca){2,3}/g, /[ab]a(?=c)c|dda/g, /[a😀]b[c😀]/gu, /(a|b)c\1d/g]) {
  check(pattern.source, () => text([..."abcdabcdAx 😀"], 120).replace(pattern, "<$&>"));
}
