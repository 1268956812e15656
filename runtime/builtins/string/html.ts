// The methods of Annex B that wrap a string in an HTML element.

$define(StringPrototype, {
  anchor(value: unknown): string {
    return createHTML(thisText(this, "anchor"), "a", "name", value);
  },
  big(): string {
    return createHTML(thisText(this, "big"), "big");
  },
  blink(): string {
    return createHTML(thisText(this, "blink"), "blink");
  },
  bold(): string {
    return createHTML(thisText(this, "bold"), "b");
  },
  fixed(): string {
    return createHTML(thisText(this, "fixed"), "tt");
  },
  fontcolor(value: unknown): string {
    return createHTML(thisText(this, "fontcolor"), "font", "color", value);
  },
  fontsize(value: unknown): string {
    return createHTML(thisText(this, "fontsize"), "font", "size", value);
  },
  italics(): string {
    return createHTML(thisText(this, "italics"), "i");
  },
  link(value: unknown): string {
    return createHTML(thisText(this, "link"), "a", "href", value);
  },
  small(): string {
    return createHTML(thisText(this, "small"), "small");
  },
  strike(): string {
    return createHTML(thisText(this, "strike"), "strike");
  },
  sub(): string {
    return createHTML(thisText(this, "sub"), "sub");
  },
  sup(): string {
    return createHTML(thisText(this, "sup"), "sup");
  },
});

function createHTML(text: string, tag: string, attribute?: string, value?: unknown): string {
  if (attribute === undefined) return `<${tag}>${text}</${tag}>`;
  const quoted = checkedText(text_replace(toString(value), '"', "&quot;", true));
  return `<${tag} ${attribute}="${quoted}">${text}</${tag}>`;
}
