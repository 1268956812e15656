export let count = 0;
export const Upper = 1;
export default () => count++;
