// `node:url` and `node:querystring`.
import querystring from "node:querystring";
import url, { fileURLToPath, format, parse, pathToFileURL, resolve } from "node:url";

function attempt(action) {
  try {
    return JSON.stringify(action());
  } catch (error) {
    return `${error.name} ${error.code}: ${error.message}`;
  }
}
const show = (...actions) => actions.forEach((action) => console.log(attempt(action)));
process.noDeprecation = true;

const whole = new URL("https://u%20:p@xn--bcher-kva.example:8/a?b#c");
show(
  () => [url.URL === URL, fileURLToPath(import.meta.url).endsWith("/url.mjs"), fileURLToPath(new URL("file://localhost/a%20b/é"))],
  () => [pathToFileURL("/a b/../c#?%\\\n~é/"), pathToFileURL("/"), fileURLToPath(pathToFileURL("/x:%41"))],
  () => fileURLToPath("http://a/"),
  () => fileURLToPath("file://a/b"),
  () => fileURLToPath("file:///a%2Fb"),
  () => fileURLToPath("/a"),
  () => fileURLToPath(1),
  () => [format(whole), format(whole, { auth: false, search: false }), format(whole, { unicode: true, fragment: false })],
  () => [url.domainToASCII("Bücher.example"), url.domainToASCII("a b"), url.domainToUnicode("xn--bcher-kva.example")],
  () => url.urlToHttpOptions(whole),
  () => format({ protocol: "http", hostname: "::1", port: 8, auth: "a:b c", pathname: "p#", query: { a: [1, 2] }, hash: "h" }),
  () => [format({ protocol: "file:", pathname: "/a" }), format({ protocol: "mailto", host: "b", auth: "a" }), format("HTTP://A")],
  () => format(1),
  () => parse("http://a:b/"),
  () => parse(1),
);

console.log(parse("http://us%65r:pw@Host.example:80/a b?x=1&x=2#h", true));
const TEXTS = [
  "/plain?q", " //a/b ", "//u@a/b", "a\\b?c\\d", "mailto:a@b.c", "http://[::1]:8", "http:a", "file:///a/b", "javascript:a('b')",
  "http://bücher.example", "http://a b/c", "git+ssh://git@h/r.git#v1", "?q#h", "", "../../x/.", "./", "https:x", "#only",
];
for (const text of TEXTS) show(() => Object.values(parse(text)));
for (const base of ["http://u@a/b/c/d?q#h", "/a/b", "a/b", "file:///a/b", "mailto:x@y", "custom://h/a/b", ""]) {
  console.log(TEXTS.map((text) => attempt(() => resolve(base, text))).join(" "));
}

show(
  () => querystring.parse("a=1&a=2&a=3&b&&c=x+y%20%C3%A9&=v&d==&e=%zz%41&__proto__=p"),
  () => querystring.parse("a:1;;b:2;c:3", ";", ":", { maxKeys: 3 }),
  () => querystring.decode("a+b=c%20", null, null, { decodeURIComponent: (text) => `<${text}>` }),
  () => querystring.stringify({ "a b": [1, "é"], none: [], empty: null, big: 1e21, flag: true, nested: {} }),
  () => querystring.stringify({ a: 1, b: 2 }, ";", ":", { encodeURIComponent: (text) => text.toUpperCase() }),
  () => [querystring.escape("a!'*~ é"), querystring.unescape("%E2%82+%41")],
  () => querystring.escape("\ud800"),
);
