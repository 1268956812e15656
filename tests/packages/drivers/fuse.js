import Fuse from "fuse.js";

const books = [
  { title: "Pride and Prejudice", author: { name: "Jane Austen" }, tags: ["romance", "classic"] },
  { title: "Les Misérables", author: { name: "Victor Hugo" }, tags: ["history", "classic"] },
  { title: "The Time Machine", author: { name: "H. G. Wells" }, tags: ["science fiction"] },
  { title: "Crime and Punishment", author: { name: "Fyodor Dostoevsky" }, tags: ["psychology"] },
];
const options = { keys: [{ name: "title", weight: 2 }, "author.name", "tags"], includeScore: true, includeMatches: true };
const fuse = new Fuse(books, { ...options, ignoreDiacritics: true, useExtendedSearch: true });
for (const query of ["prejudise", "miserables", "dostoyevski", "'classic !Hugo", "^The | ment$", { $and: [{ tags: "clasic" }, { title: "pride" }] }]) {
  console.log(query, fuse.search(query).map((it) => `${it.item.title} ${it.score.toPrecision(8)} ${it.matches[0]?.indices}`));
}
console.log(fuse.remove((book) => book.tags.length > 1).length, fuse.search("classic").length);
