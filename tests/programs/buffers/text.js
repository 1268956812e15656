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
