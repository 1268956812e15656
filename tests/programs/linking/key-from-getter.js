// A computed key from a getter that shares its name with a numeric property.
const name = ["to", "Upper", "Case"].join("");
class Named {
  get place() {
    return name;
  }
}
for (const cursor of [{ place: 0 }, new Named()]) console.log(typeof "abc"[cursor.place]);
