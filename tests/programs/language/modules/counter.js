export let count = 0;
export const bump = () => count++;
const odd = "odd";
export { odd as "a name" };
export function self() {
  return this;
}
export default function () {}
