// A discount function in Javy's style: a cart comes in as JSON on standard input, and discounts go out as JSON.
//
// Lines count towards their vendor's volume. A vendor whose volume reaches a tier gives that tier's percentage off its
// dearest lines, and members get a little more. Gift cards and lines with an excluded tag count for nothing.

const STDIN = 0;
const STDOUT = 1;

function readInput() {
  const chunks = [];
  let total = 0;
  for (;;) {
    const chunk = new Uint8Array(1024);
    const count = Javy.IO.readSync(STDIN, chunk);
    if (count === 0) break;
    chunks.push(chunk.subarray(0, count));
    total += count;
  }
  const bytes = new Uint8Array(total);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return JSON.parse(new TextDecoder().decode(bytes));
}

function writeOutput(output) {
  let bytes = new TextEncoder().encode(JSON.stringify(output));
  while (bytes.length > 0) bytes = bytes.subarray(Javy.IO.writeSync(STDOUT, bytes));
}

function cents(money) {
  return Math.round(parseFloat(money.amount) * 100);
}

function run({ cart, discountNode }) {
  const { tiers, excludedTags, memberBonus, maxLinesPerVendor } = JSON.parse(discountNode.metafield.value);
  const bonus = cart.buyerIdentity?.customer?.isMember ? memberBonus : 0;

  const eligible = cart.lines.filter(({ merchandise: { product } }) => {
    return !product.isGiftCard && !product.tags.some((tag) => excludedTags.includes(tag));
  });

  const byVendor = new Map();
  for (const { id, quantity, cost, merchandise } of eligible) {
    const { vendor } = merchandise.product;
    if (!byVendor.has(vendor)) byVendor.set(vendor, []);
    byVendor.get(vendor).push({ id, quantity, subtotal: cents(cost) * quantity });
  }

  const offers = [];
  for (const [vendor, lines] of byVendor) {
    const volume = lines.reduce((sum, line) => sum + line.quantity, 0);
    const tier = tiers.filter((tier) => volume >= tier.quantity).sort((a, b) => b.percentage - a.percentage)[0];
    if (!tier) continue;
    const percentage = tier.percentage + bonus;
    const dearest = lines.sort((a, b) => b.subtotal - a.subtotal).slice(0, maxLinesPerVendor);
    const saving = Math.round((dearest.reduce((sum, line) => sum + line.subtotal, 0) * percentage) / 100);
    offers.push({ vendor, percentage, dearest, saving });
  }

  const discounts = offers
    .sort((a, b) => b.saving - a.saving)
    .map(({ vendor, percentage, dearest, saving }) => ({
      message: `${percentage}% off ${vendor}: save ${(saving / 100).toFixed(2)} ${cart.currencyCode}`,
      targets: dearest.map(({ id, quantity }) => ({ cartLine: { id, quantity } })),
      value: { percentage: { value: percentage.toFixed(1) } },
    }));
  return { discountApplicationStrategy: "ALL", discounts };
}

writeOutput(run(readInput()));
