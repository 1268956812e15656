// Where in an expression each kind of failure lies.
// Only the frames of this folder, with no directories.
function frames(stack) {
  const own = stack.split("\n").filter((line) => /^    at .*\.[cm]?[jt]s:\d+:\d+\)?$/.test(line));
  return own.map((line) => line.slice(7).replace(/[^ (]*\//, "")).join(" < ");
}
function show(code) {
  try {
    code();
    console.log("no error");
  } catch (error) {
    console.log(frames(error.stack));
  }
}
let nothing;
const fail = () => nothing.property;
const holder = { fail: Error.prototype.toString.bind(), catch: Error.prototype.toString.bind() };
show(() => holder.fail());
show(() => holder.catch());
show(() => holder["fail"] ( 1 ));
show(() => (holder.fail)());
show(() => (0, fail)());
show(() => (() => fail)()());
show(() => holder.fail?.());
show(() => holder?.fail());
show(() => holder.fail`text`);
show(() => holder
  .missing
  .deeper);
show(() => nothing [ 0 ]);
show(() => (nothing.property = 1));
show(() => (nothing[0] = 1));
show(() => (nothing.property += 1));
show(() => undeclared);
show(() => 1 + nothing + 1n);
show(() => 1 instanceof nothing);
show(() => "key" in nothing);
show(() => nothing());
show(() => holder.missing());
show(() => new nothing());
show(() => JSON.parse("{"));
show(() => new Array(-1));
show(() => { for (const item of nothing) console.log(item); });
show(() => { const { first } = nothing; });
show(() => { const fixed = 1; fixed = 2; });
show(() => { early; let early; });
show(() => ["é😀€", nothing.property]);
