// A lone CommonJS module that names `module` only in text.
console.log(eval("typeof module.exports"));
