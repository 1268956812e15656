// A computed key after `super`.
const name = ["to", "Upper", "Case"].join("");
class Text extends String {
  read() {
    return typeof super[name];
  }
}
console.log(new Text("abc").read());
