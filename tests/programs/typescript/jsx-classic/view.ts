export const make = (...parts: unknown[]) => parts;
export const Group = "group";
