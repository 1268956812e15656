globalThis.tries = (globalThis.tries ?? 0) + 1;
if (tries === 1) throw new Error("the first try fails");
exports.value = tries;
