import { Component, createContext, Fragment, h } from "preact";
import { useContext, useId, useMemo, useState } from "preact/hooks";
import { render } from "preact-render-to-string";

const Theme = createContext("light");
function Row({ item }) {
  const [count] = useState(() => item.length);
  const label = useMemo(() => item.toUpperCase(), [item]);
  return h("li", { id: useId(), class: useContext(Theme), style: { marginTop: count, opacity: 0.5 } }, label, " ", count);
}
class List extends Component {
  static getDerivedStateFromProps({ items }) {
    return { sorted: items.toSorted() };
  }
  render(_, { sorted }) {
    return h("ul", null, sorted.map((item) => h(Row, { key: item, item })));
  }
}
const form = h(Fragment, null, h("input", { disabled: true, value: '"a" & b' }), null, h("p", { dangerouslySetInnerHTML: { __html: "<b>!</b>" } }));
console.log(render(h(Theme.Provider, { value: "dark" }, h(List, { items: ["pear", "<fig>", "apple"] }), form)));
