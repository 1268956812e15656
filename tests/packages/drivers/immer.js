import { applyPatches, current, enableMapSet, enablePatches, immerable, produce, produceWithPatches } from "immer";

enableMapSet();
enablePatches();
class Counter {
  [immerable] = true;
  count = 0;
}
const base = { todos: [{ title: "a", done: false }, { title: "b", done: false }], tags: new Set(["x"]), users: new Map([[1, { age: 3 }]]) };
const [next, patches, inverse] = produceWithPatches(base, (draft) => {
  draft.todos[1].done = true;
  draft.todos.push({ title: "c" });
  draft.tags.add("y");
  draft.users.get(1).age++;
  console.log(current(draft.todos).length);
});
console.log(next, JSON.stringify(patches), next.todos[0] === base.todos[0], Object.isFrozen(next.todos));
console.log(applyPatches(next, inverse), produce(base, () => {}) === base);
console.log(produce(new Counter(), (draft) => void draft.count++).count, produce([3, 1, 2], (draft) => void draft.sort().splice(1, 1)));
