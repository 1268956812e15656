// Applies legacy decorators, last first. A class has no key. A field has `undefined` for its descriptor,
// and a method or accessor has `null`.
"use strict";

module.exports = function decorate(decorators, target, key, descriptor) {
  const isClass = arguments.length === 2;
  if (descriptor === null) descriptor = Object.getOwnPropertyDescriptor(target, key);
  // A library for metadata may take the job over.
  const isTakenOver = typeof Reflect.decorate === "function";
  let result = isClass ? target : descriptor;
  if (isTakenOver) result = Reflect.decorate(decorators, target, key, descriptor);
  for (let index = isTakenOver ? -1 : decorators.length - 1; index >= 0; index--) {
    const decorator = decorators[index];
    if (decorator) result = (isClass ? decorator(result) : decorator(target, key, result)) || result;
  }
  if (result && !isClass) Object.defineProperty(target, key, result);
  return result;
};
