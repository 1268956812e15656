// Bytes as hexadecimal and base64, with each way of ending the text and with too little room.
function outcome(action) {
  try {
    return JSON.stringify(action());
  } catch (error) {
    return error.name;
  }
}

for (let length = 0; length < 5; length++) {
  const bytes = Uint8Array.of(0xfb, 0xff, 0xfe, 0x10).subarray(0, length);
  console.log(bytes.toHex(), bytes.toBase64(), bytes.toBase64({ alphabet: "base64url", omitPadding: true }));
}
for (const text of [
  "",
  "Zm9v",
  " Zm 9v\nYg = = ",
  "Zm9vYg",
  "Zm9vYg=",
  "Zm9vYh==",
  "Zm9vYmE=",
  "Zm9vY",
  "Zg==Zg==",
  "-_8=",
]) {
  const row = ["loose", "strict", "stop-before-partial"].map((lastChunkHandling) =>
    outcome(() => Uint8Array.fromBase64(text, { lastChunkHandling }).toHex()),
  );
  console.log(JSON.stringify(text), row.join(" "));
}
for (let room = 0; room < 7; room++) {
  const target = new Uint8Array(room);
  console.log(
    outcome(() => [target.setFromBase64("Zm9vYmE="), target.toHex(), target.setFromHex("0aFf10"), target.toHex()]),
  );
}
console.log(["abc", "0g", 12].map((text) => outcome(() => Uint8Array.fromHex(text))).join());

// Long texts take other loops, which must stop where the short ones would.
for (const length of [3071, 3072, 3073, 5000]) {
  const bytes = Uint8Array.from({ length }, (_, i) => (i * i + (i >> 3)) & 255);
  for (const alphabet of ["base64", "base64url"]) {
    const text = bytes.toBase64({ alphabet });
    const same = (other) => Uint8Array.fromBase64(other, { alphabet }).join() === bytes.join();
    const target = new Uint8Array(length).fill(7);
    let failure;
    try {
      target.setFromBase64(`${text.slice(0, 2001)}*${text.slice(2001)}`, { alphabet });
    } catch (error) {
      failure = error.name;
    }
    const spaced = `${text.slice(0, 1500)}\n${text.slice(1500)} `;
    console.log(text.slice(2000, 2040), text.slice(-8), same(text), same(spaced), failure, target.slice(1498, 1503).join());
  }
}
