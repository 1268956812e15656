export enum Level { Low = "low", High = `high` }
export const enum Size { Small, Large }
