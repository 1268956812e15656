// URL and URLSearchParams.

function attempt(action) {
  try {
    return action();
  } catch (error) {
    return `${error.name}: ${error.message} ${JSON.stringify({ ...error })}`;
  }
}
const show = (...actions) => actions.forEach((action) => console.log(attempt(action)));

console.log(new URL("HTTP://us er:p@ss@EXAMPLE.com:080/a/./b/../c d?q='x'&y=é#f`"));
for (const [text, base] of [
  [" \thtt\nps:\\\\host:443\\a\\%2e%2E\\b^|{}\0 "],
  ["http://bücher.example/ü"],
  ["http://ＥＸ。ß.com"],
  ["http://xn--bcher-kva.example"],
  ["http://0x7f.1"],
  ["http://1.2.3.256"],
  ["http://a.0x"],
  ["http://[1:0:0:2:0:0:0:3]:1"],
  ["http://[::ffff:1.2.3.4]"],
  ["http://[1::2::3]"],
  ["http://a%20b/"],
  ["http://a:65536/"],
  ["http://@/"],
  ["file:c|/a/../../b"],
  ["file://localhost/etc"],
  ["/x", "file:///C:/a/b"],
  ["//other/x", "file:///a"],
  ["web+demo:/.//not-a-host"],
  ["custom://Ho st"],
  ["custom://Hé:1/a\\b/../c?'"],
  ["data:text/plain,a b #c"],
  ["#x", "mailto:a@b"],
  ["x", "mailto:a@b"],
  ["", "http://a/b?c#d"],
  ["?", "http://a/b?c#d"],
  ["../../..", "http://u:p@a:1/b/c"],
  ["http:d", "http://a/b/c"],
  ["https:d", "http://a/b/c"],
  ["blob:https://a:443/id"],
  ["no scheme"],
]) {
  show(() => ((url) => `${url} ${url.origin}`)(new URL(text, base)));
}

const VALUES = {
  protocol: ["wss", "file", "other:x", "1"],
  username: ["a:é", ""],
  password: ["@", ""],
  host: ["B:443/x", "[::1]:9", "", "c:d"],
  hostname: ["d?e", "e:1", "0xff"],
  port: ["80", "8080x", "", "70000"],
  pathname: ["a?b#c", "", "//x"],
  search: ["??a b", ""],
  hash: ["##é", ""],
};
for (const start of ["http://u:p@a:81/b?c#d", "file:///a", "custom://a/b", "custom:/a", "mailto:a"]) {
  for (const [part, values] of Object.entries(VALUES)) {
    console.log(values.map((value) => Object.assign(new URL(start), { [part]: value }).href).join(" "));
  }
}

const url = new URL("http://a/?b=1&a=%zz+%C3%A9&b=2&&c");
const params = url.searchParams;
console.log(params, params.size, params.get("a"), params.get("z"), params.getAll("b"), params.has("b", "3"));
params.append("~ *", "\ud800&");
console.log(url.href);
params.sort();
params.set("b", 7);
params.delete("c");
url.hash = "h";
console.log(JSON.stringify({ url }), params.keys(), params.entries(), [...params.values()]);
url.search = "x=1&x=2";
params.delete("x", "1");
params.forEach((value, name, owner) => console.log(value, name, owner === params));
params.delete("x");
console.log(url.href, params, { deep: { deeper: { url, params } } });

show(
  () => `${new URLSearchParams({ a: 1, b: [2, 3] })} ${new URLSearchParams(new Map([["k", null]]))}`,
  () => `${new URLSearchParams("??a")} ${new URLSearchParams(new URLSearchParams("a=b"))} ${new URLSearchParams(null)}`,
  () => new URLSearchParams(`a=${"x".repeat(50)}&b=${"y".repeat(50)}`),
  () => [URL.canParse("a:b"), URL.canParse("a", "b"), URL.parse("x"), URL.parse("x", url).href],
  () => new (class Link extends URL {})("a:b").constructor.name,
  () => new URLSearchParams([[1]]),
  () => params.append("a"),
  () => params.get(),
  () => new URL(),
  () => (url.href = "x"),
  () => URL.prototype.toString.call({}),
);
