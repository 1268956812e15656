// Encodes generated links as QR codes, and draws them as SVG.
import qrcode from "qrcode-generator";
import { Random, times } from "../lib/random.js";
import { Checksum } from "../lib/checksum.js";
import { word } from "../lib/generate.js";

const ROUNDS = 150;

const random = new Random(205);
const sum = new Checksum();
let modules = 0;
for (let round = 0; round < ROUNDS; round++) {
  const code = qrcode(0, random.pick(["L", "M", "Q", "H"]));
  code.addData(`https://example.com/${times(random.int(2, 12), () => word(random)).join("/")}`);
  code.make();
  modules += code.getModuleCount();
  sum.text(code.createSvgTag(2));
}
console.log(`modules ${modules}`);
console.log(`checksum ${sum.hex()}`);
