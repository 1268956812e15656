// `Boolean` and its prototype.

const BooleanPrototype = $object(ObjectPrototype, "Boolean", false);
/** @inline */
const BooleanConstructor = $constructor("Boolean", 1, BooleanPrototype, function (value: unknown): unknown {
  if (new.target === undefined) return !!value;
  return new JsBoolean(getPrototypeFromConstructor(new.target, BooleanPrototype), !!value);
});
$define(globalObject, { Boolean: BooleanConstructor });

$define(BooleanPrototype, {
  toString(): string {
    return thisBooleanValue(this, "toString") ? "true" : "false";
  },
  valueOf(): boolean {
    return thisBooleanValue(this, "valueOf");
  },
});

function thisBooleanValue(value: unknown, method: string): boolean {
  if (typeof value === "boolean") return value;
  if (value instanceof JsBoolean) return value.$booleanData;
  throwTypeError("Boolean.prototype." + method + " requires that 'this' be a Boolean");
}
