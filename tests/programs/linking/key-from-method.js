// A computed key that one of two methods of the same name gives.
const name = ["to", "Upper", "Case"].join("");
class Counted {
  choose() {
    return 0;
  }
}
class Named {
  choose() {
    return name;
  }
}
for (const chooser of [new Counted(), new Named()]) console.log(typeof "abc"[chooser.choose()]);
