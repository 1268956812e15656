// A modified pattern sees each step that the specification takes.
const show = (...values) => console.log(values.map((value) => JSON.stringify(value) ?? "undefined").join(" "));

const log = [];
class Logged extends RegExp {
  exec(s) {
    log.push(`exec ${this.flags} ${this.lastIndex}`);
    return super.exec(s);
  }
}
const re = new Logged("(?<d>\\d)", "g");
show("a1b2".replace(re, "<$<d>$1>"), "a1b2".match(re), "a1".search(re), "a1b".split(re), re.test("1"), log);

const fake = /x/;
fake.exec = () => ({ length: 2, 0: "b", 1: 7, index: 1, groups: { k: "v" } });
show("abc".replace(fake, "$1$<k>$'"), "abc".replace(fake, (...args) => args.length));

const exec = RegExp.prototype.exec;
let calls = 0;
RegExp.prototype.exec = function (s) {
  calls++;
  return exec.call(this, s);
};
show("aaa".replace(/a/g, "b"), /a/.test("a"), calls);
RegExp.prototype.exec = exec;
Object.defineProperty(RegExp.prototype, "global", { get: () => false });
show("aaa".match(/a/g), /a/g.flags);
