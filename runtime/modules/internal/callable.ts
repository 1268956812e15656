// Node's constructors are plain functions, which old code calls on its own objects: `Readable.call(this)`.

/** Makes `initialise` the constructor of the objects that have the class's methods. */
export function callable<Class extends abstract new (...args: any[]) => object>(
  methods: Class,
  initialise: (this: InstanceType<Class>, ...args: any[]) => unknown,
): Class & Function {
  initialise.prototype = methods.prototype;
  methods.prototype.constructor = initialise;
  Object.setPrototypeOf(initialise, Object.getPrototypeOf(methods));
  return initialise as unknown as Class & Function;
}
