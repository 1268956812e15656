import { autorun, computed, flow, makeAutoObservable, observable, reaction, runInAction, toJS, when } from "mobx";

class Cart {
  items = [];
  discounts = new Map();
  constructor() {
    makeAutoObservable(this);
  }
  get total() {
    return this.items.reduce((sum, it) => sum + it.price * (1 - (this.discounts.get(it.name) ?? 0)), 0);
  }
  add(name, price) {
    this.items.push({ name, price });
  }
}
const cart = new Cart();
const stop = autorun(() => console.log("total", cart.total));
reaction(() => cart.items.length, (now, before) => console.log("count", before, now));
when(() => cart.total > 25, () => console.log("free delivery"));
cart.add("tea", 10);
runInAction(() => (cart.add("pot", 40), cart.discounts.set("pot", 0.25)));
stop();
const settings = observable({ tags: new Set(["a"]) });
const keys = computed(() => Object.keys(settings).join());
autorun(() => console.log(keys.get()));
await flow(function* () {
  settings.added = yield Promise.resolve(7);
})();
console.log(toJS(cart.items), toJS(settings), JSON.stringify(cart));
