export interface Shape {
  sides: readonly number[];
}
export const area = (shape: Shape) => shape.sides[0] * shape.sides[1];
