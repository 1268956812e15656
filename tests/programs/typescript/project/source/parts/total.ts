export interface Shape {}
export const total = 3;
