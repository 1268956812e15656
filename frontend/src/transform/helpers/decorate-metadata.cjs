// The decorator that records a type, if a library has supplied the means.
"use strict";

module.exports = (key, type) => (typeof Reflect.metadata === "function" ? Reflect.metadata(key, type) : undefined);
