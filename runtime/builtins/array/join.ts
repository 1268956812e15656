// Arrays as text.

/** The objects that are being joined, innermost first. As in V8, one that contains itself gives `""` there. */
declare class JoinInProgress extends Slots {
  $joinedObject: JsObject;
  $outerJoin: JoinInProgress | undefined;
  constructor(prototype: null, object: JsObject, outer: JoinInProgress | undefined);
}

let innermostJoin: JoinInProgress | undefined = undefined;

const arrayToString = $function("toString", function (this: unknown): unknown {
  const object = toObject(this);
  const join = object.join;
  return $isCallable(join) ? $call(join, object) : objectToString(object);
});

$define(ArrayPrototype, {
  join(separator: unknown): string {
    const object = toObject(this);
    const length = lengthOfArrayLike(object);
    const between = separator === undefined ? "," : toString(separator);
    if (isStillDense(object, length)) {
      const text = array_join(object, between);
      if (!$isHole(text)) return text;
    }
    return joinElements(object, length, between, undefined);
  },

  toString: arrayToString,

  toLocaleString(locales?: unknown, options?: unknown): string {
    const object = toObject(this);
    return joinLocalized(object, lengthOfArrayLike(object), locales, options);
  },
});

function joinLocalized(object: JsObject, length: int, locales: unknown, options: unknown): string {
  const convert = (value: unknown): unknown => $call((value as Indexable).toLocaleString, value, locales, options);
  return joinElements(object, length, ",", convert);
}

/** `convert`, unless it is `undefined`, is applied to each element before ToString. */
function joinElements(object: JsObject, length: int, separator: string, convert: unknown): string {
  const outer = innermostJoin;
  let depth: i32 = 0;
  for (let join = outer; join !== undefined; join = join.$outerJoin, depth = (depth + 1) | 0) {
    if (join.$joinedObject === object) return "";
  }
  if (depth > MAX_NESTING) throwStackOverflow();
  if ((length - 1) * separator.length > MAX_STRING_LENGTH) throwInvalidStringLength();
  innermostJoin = new JoinInProgress(null, object, outer);
  try {
    let text: string = "";
    for (let index: int = 0; index < length; index++) {
      if (index > 0) text += separator;
      const value = object[index];
      if (value === undefined || value === null) continue;
      text += toString(convert === undefined ? value : $call(convert, undefined, value));
    }
    return text;
  } finally {
    innermostJoin = outer;
  }
}
