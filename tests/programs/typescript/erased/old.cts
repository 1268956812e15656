import type { Shape } from "./shape.mts";
export type Old = Shape;
module.exports = typeof require satisfies string;
