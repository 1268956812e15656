import { XMLBuilder, XMLParser, XMLValidator } from "fast-xml-parser";

const text = `<?xml version="1.0"?>
<!DOCTYPE shop [<!ENTITY owner "Ada">]>
<shop xmlns:x="urn:x" open="true"><!-- stock -->
  <item id="1" x:price="0x1F">Tea &amp; cake by &owner;</item>
  <item id="2"><![CDATA[<raw>]]><size>1.50</size><size>007</size></item><empty/>
</shop>`;
const options = { ignoreAttributes: false, parseAttributeValue: true, cdataPropName: "cdata" };
const tree = new XMLParser(options).parse(text);
console.log(JSON.stringify(tree, null, 1), JSON.stringify(new XMLParser({ preserveOrder: true }).parse(text)));
console.log(new XMLBuilder({ ...options, format: true }).build(tree));
console.log(XMLValidator.validate(text), XMLValidator.validate("<a><b></a>"));
