import ts from "typescript";

const source = `
import { readFile } from "fs/promises";
export enum Colour { Red = 1, Green = Red << 1, Blue = "blue".length }
export namespace Shapes { export const unit: number = 1; }
@sealed
export abstract class Store<T extends { id: number }> {
  static #count = 0;
  constructor(private readonly items: Map<number, T> = new Map(), public name?: string) { Store.#count++; }
  abstract describe(item: T): string;
  async *load(...paths: string[]) {
    for await (const path of paths) yield JSON.parse(await readFile(path, "utf8")) as T;
  }
  find(id: number) { const { id: found, ...rest } = this.items.get(id) ?? { id }; return rest?.toString() + \`\${found ** 2}\`; }
}
function sealed(target: Function) { using lock = acquire(); Object.seal(target); }
export default <T,>(rows: T[]) => <ul class="rows">{rows.map((row) => <li {...row}>é</li>)}</ul>;
`;
for (const target of ["ES5", "ES2017", "ESNext"]) {
  for (const module of ["CommonJS", "ESNext"]) {
    const compilerOptions = { target, module, jsx: "react", sourceMap: true, downlevelIteration: true };
    const result = ts.transpileModule(source, { compilerOptions, fileName: "store.tsx" });
    console.log(result.outputText);
    console.log(result.sourceMapText);
  }
}
const broken = ts.transpileModule("let x: = (1;\nclass { get }", { reportDiagnostics: true });
for (const { start, code, messageText } of broken.diagnostics) console.log(start, code, messageText);
