export interface Point {
  x: number;
  y: number;
}
export type Method = "GET" | "inProgress" | "done";
export const scaled = ({ x, y }: Point, by = 2): Point => ({ x: x * by, y: y * by });
