export const early = (() => {
  try {
    return typeof Base;
  } catch (error) {
    return error.name;
  }
})();
export class Base {
  constructor(value) { this.value = value; }
  twice() { return this.value * 2; }
  static inherited() { return typeof this.count; }
}
const run = () => "ran";
export const settings = { step: 1, label: "text", run, Base };
