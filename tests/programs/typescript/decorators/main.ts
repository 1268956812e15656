const note = (label: string): any => {
  console.log("make", label);
  return (...parts: any[]) => console.log("apply", label, typeof parts[0], parts[1], typeof parts[2], parts.length);
};
function doubled(_: object, __: string, descriptor: PropertyDescriptor) {
  return { ...descriptor, value(this: unknown, n: number) { return 2 * descriptor.value.call(this, n); } };
}
function extended<T extends new (...parts: any[]) => object>(base: T) {
  return class extends base { extra = true; };
}
const constant = (): any => ({ get: () => "from the prototype" });

@note("class") @extended
class Service {
  @note("field") size: number = 1;
  @note("static") static shared?: string;
  @constant declare fixed: string;
  constructor(@note("injected") readonly name: string) {}
  @note("outer") @doubled @note("inner")
  scale(@note("parameter") n: number): number { return n * this.size; }
  @note("getter") get self(): Service { return new Service("copy"); }
}
const service = new Service("first");
console.log({ ...service }, service.scale(4), service.fixed, { ...service.self });

(Reflect as any).metadata = (key: string, value: any) => (_: object, name?: string) => {
  console.log(name, key, Array.isArray(value) ? value.map((type) => type?.name) : value?.name);
};
@note("described")
class Described {
  @note("date") when!: Date;
  constructor(service: Service, flags: boolean[]) {}
  @note("method") async run(text: string, callback: () => void): Promise<void> {}
}

// Like metadata, this has a meaning only to tsc.
declare const enum Ambient { Three = 3 }
console.log(Ambient.Three);
