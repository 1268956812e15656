// The URI functions, escape and unescape.
const show = (...values) => console.log(values.map((value) => JSON.stringify(value) ?? "undefined").join(" "));
function thrown(run) {
  try {
    return run();
  } catch (error) {
    return error.name;
  }
}

for (const s of ["", "a b;/?:@&=+$,#-_.!~*'()[]%", "é字😀", "\ud800"]) {
  show(thrown(() => encodeURI(s)), thrown(() => encodeURIComponent(s)), escape(s));
}
for (const s of ["a%20%2f%23", "%C3%a9π", "%F0%9F%98%80", "%", "%C3", "%C0%80", "%ED%A0%80", "%80", "%u03c0%u12%zz"]) {
  show(thrown(() => decodeURI(s)), thrown(() => decodeURIComponent(s)), unescape(s));
}
