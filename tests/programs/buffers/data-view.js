// DataView in both byte orders, at unaligned offsets.
const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, "throws", error.name);
  }
}

const bytes = new Uint8Array(12);
const view = new DataView(bytes.buffer, 1, 10);
for (const type of [
  "Int8",
  "Uint8",
  "Int16",
  "Uint16",
  "Int32",
  "Uint32",
  "Float16",
  "Float32",
  "Float64",
  "BigInt64",
  "BigUint64",
]) {
  for (const littleEndian of [false, true]) {
    bytes.fill(0);
    view[`set${type}`](1, type.startsWith("Big") ? -0x123456789an : -1234.5, littleEndian);
    console.log(
      type,
      bytes.join(),
      String(view[`get${type}`](1, littleEndian)),
      String(view[`get${type}`](1, !littleEndian)),
    );
  }
}
bytes.fill(255);
console.log(view.getFloat64(0), view.getFloat64(0, true), view.getFloat32(0), view.getFloat32(0, true));
for (const offset of [6, 7, -1, -0.5, "2", undefined, 2 ** 31, 2 ** 53])
  attempt(`offset ${offset}`, () => view.getUint32(offset));
attempt("no buffer", () => new DataView(bytes));
attempt("too long", () => new DataView(bytes.buffer, 4, 9));
show("fields", [view.byteOffset, view.byteLength, view.buffer === bytes.buffer, String(view)]);
