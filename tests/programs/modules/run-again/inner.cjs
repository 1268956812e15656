var unset;
console.log(unset);
unset = runs.length;
let calls = unset * 10;
function count() {
  return ++calls;
}
runs.push({ count });
if (runs.length < 3) throw new Error(`run ${runs.length} fails`);
module.exports = count();
