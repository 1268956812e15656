// DisposableStack and AsyncDisposableStack: order, moving, suppressed errors and the turns that awaiting takes.
const resource = (name) => ({ [Symbol.dispose]: () => console.log("dispose", name) });
const fail = (message) => () => {
  throw new Error(message);
};
const chain = (error) => (error instanceof SuppressedError ? `${chain(error.error)} over ${chain(error.suppressed)}` : error.message);
function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.name, error instanceof SuppressedError ? chain(error) : "");
  }
}

const stack = new DisposableStack();
stack.use(resource("a"));
console.log(stack.use(null), stack.adopt(7, (value) => console.log("adopted", value)));
stack.defer(fail("first"));
stack.defer(fail("second"));
attempt(() => stack.use({}));
attempt(() => stack.defer(1));
const moved = stack.move();
console.log(stack.disposed, moved.disposed, String(moved));
attempt(() => stack.use(null));
attempt(() => moved.dispose());
attempt(() => moved.dispose());
attempt(() => DisposableStack.prototype.dispose.call(new AsyncDisposableStack()));

let turns = Promise.resolve();
for (let i = 0; i < 6; i++) turns = turns.then(() => console.log("turn", i));
const later = new AsyncDisposableStack();
later.use(resource("b"));
later.defer(async () => fail("rejected")());
later.defer(fail("thrown"));
later.use({ [Symbol.asyncDispose]: async () => console.log("dispose c") });
later.disposeAsync().catch((error) => console.log(chain(error), later.disposed));
const empty = new AsyncDisposableStack();
empty.use(undefined);
empty.disposeAsync().then(() => console.log("awaited nothing"));
new AsyncDisposableStack().disposeAsync().then(() => console.log("held nothing"));
