// Makes a decorator of a parameter into one of its method or class.
"use strict";

module.exports = (index, decorator) => (target, key) => void decorator(target, key, index);
