import { Item } from "./item.js";
import plain from "./plain";

const rest = { "data-x": 1 };
const page = (
  <>
    <svg:a hidden xlink:href="a&amp;b" {...rest}>
      two   words &copy;
      {/* nothing */}
      next line
    </svg:a>
    {["a", "b"].map((label) => <Item<string> label={label} />)}
  </>
);
console.log(JSON.stringify([page, plain], null, 1));
