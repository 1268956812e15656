// Checks of arguments, with Node's errors.

export function requireString(value: unknown, name: string): asserts value is string {
  if (typeof value !== "string") $invalidArgument(name, "of type string", value);
}

export function requireBoolean(value: unknown, name: string): asserts value is boolean {
  if (typeof value !== "boolean") $invalidArgument(name, "of type boolean", value);
}

export function requireObject(value: unknown, name: string): void {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    $invalidArgument(name, "of type object", value);
}

export function requireFunction(value: unknown, name: string): void {
  if (typeof value !== "function") $invalidArgument(name, "of type function", value);
}

export function requireArray(value: unknown, name: string): asserts value is unknown[] {
  if (!Array.isArray(value)) $invalidArgument(name, "an instance of Array", value);
}
