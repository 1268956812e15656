// A lone CommonJS module that reaches its exports only through `this`.
console.log((() => typeof this)());
