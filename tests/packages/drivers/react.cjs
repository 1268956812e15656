const React = require("react");

const Item = React.memo(({ label }) => React.createElement("li", null, label));
const list = React.createElement("ul", { id: "list" }, ["a", "b"].map((label) => React.createElement(Item, { key: label, label })), null, "text");
console.log(React.Children.toArray(list.props.children).map((child) => child.key ?? child), React.Children.count(list.props.children));
console.log(React.cloneElement(list, { hidden: true }, "only").props, React.isValidElement(list), list.$$typeof, Item.$$typeof);
class Page extends React.PureComponent {}
console.log(new Page({ a: 1 }).props, Page.prototype.isPureReactComponent, React.createContext(5).Consumer.$$typeof, React.createRef());
