// Its data comes from JSON, so only a profile can say what `total` gets. With an argument, the data is of other kinds.
class Line {
  constructor(price, count) {
    this.price = price;
    this.count = count;
  }
  get cost() {
    return this.price * this.count;
  }
}

const rules = { plain: (cost) => cost, halved: (cost) => cost / 2 };

function total(orders) {
  let sum = 0;
  for (const order of orders) {
    if (order.note !== undefined) sum += order.note.length;
    sum += rules[order.rule](new Line(order.price, order.count).cost);
  }
  return sum;
}

const usual = '{"price":3,"count":2,"rule":"plain"}';
const unusual = '{"note":"gift","rule":"halved","count":"3","price":0.5}';
const orders = JSON.parse(`[${Array(500).fill(process.argv.length > 2 ? `${usual},${unusual}` : usual)}]`);
console.log(total(orders), total(orders.slice(1)));
