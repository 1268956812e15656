// Every view follows its buffer when that is resized or detached.
const show = (label, value) => console.log(label, JSON.stringify(value));
function attempt(label, action) {
  try {
    show(label, action());
  } catch (error) {
    console.log(label, "throws", error.name);
  }
}

const buffer = new ArrayBuffer(8, { maxByteLength: 4096 });
const views = [
  new Uint8Array(buffer),
  new Uint16Array(buffer, 2),
  new Uint16Array(buffer, 2, 2),
  new Uint8Array(buffer, 8, 0),
];
const data = new DataView(buffer, 4);
views[0].fill(1);
// Short-lived views, so that the ones above have moved by the time that they are needed.
for (let count = 0; count < 100000; count++) views[0].subarray(1);
for (const length of [7, 4, 1, 4000, 8]) {
  buffer.resize(length);
  show(
    `at ${length}`,
    views.map((view) => [view.length, view.byteOffset, view[0], view[view.length - 1]]),
  );
  attempt("  data view", () => data.byteLength);
  attempt("  fixed", () => views[2].join());
}
attempt("too big", () => buffer.resize(4097));
attempt("not resizable", () => new ArrayBuffer(1).resize(1));
show("shrunk by an argument", [...views[0].fill(5, { valueOf: () => (buffer.resize(3), 1) })]);

const moved = buffer.transfer();
show("moved", [[...new Uint8Array(moved)], moved.resizable, buffer.detached, buffer.byteLength, buffer.maxByteLength]);
show(
  "detached",
  views.map((view) => [view.length, view[0]]),
);
attempt("iterate", () => [...views[0]]);
attempt("read", () => data.getInt8(0));
attempt("slice", () => buffer.slice());
const fixed = moved.transferToFixedLength(5);
show("fixed", [
  [...new Uint8Array(fixed.slice(1))],
  fixed.resizable,
  ArrayBuffer.isView(data),
  ArrayBuffer.isView(fixed),
]);
