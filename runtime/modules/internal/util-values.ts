// What `node:util` exports from the built-ins as it is.

export const format = $formatFunction;
export const formatWithOptions = $formatWithOptionsFunction;
export const isArray = Array.isArray;
export const isDeepStrictEqual = $isDeepStrictEqualFunction;
export const types = $util_typesModule;
export const TextDecoder = $TextDecoderConstructor;
export const TextEncoder = $TextEncoderConstructor;
