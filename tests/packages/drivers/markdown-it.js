import MarkdownIt from "markdown-it";

const text = `# Title &copy; "quoted" -- (tm)

Some *emphasis*, **strong _nested_**, ~~gone~~, \`code\` and www.example.com or <https://bücher.example/ä b>.

1. one
   - inner [link][Ref] ![image](/a.png "title")
2. two

> quote\\
> more

| left | right |
|:-----|------:|
| a \\| b | 😀 |

~~~js
if (a < b) run();
~~~

<div>raw &amp; html</div>

[ref]: http://bücher.example/path?q=ü
`;
const markdown = new MarkdownIt({ html: true, linkify: true, typographer: true });
markdown.core.ruler.push("ids", (state) => state.tokens.filter((it) => it.type === "heading_open").forEach((it) => it.attrSet("id", "top")));
console.log(markdown.render(text), new MarkdownIt("commonmark").render(text).length, markdown.parseInline("*a*", {})[0].children[0]);
