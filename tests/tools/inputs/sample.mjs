import { a } from "b";
export const f = async (x = 1) => `${x?.y}`;
