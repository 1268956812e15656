// The twelve kinds of typed array. Each constructor makes its own object, so that the compiler knows its kind.

/** @kind Int8Array */
declare class JsInt8Array extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const Int8ArrayPrototype = $object(TypedArrayPrototype);
const Int8ArrayConstructor = $constructor(
  "Int8Array",
  3,
  Int8ArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "Int8Array", first);
    const prototype = getPrototypeFromConstructor(new.target, Int8ArrayPrototype);
    const array = new JsInt8Array(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(Int8ArrayConstructor, { BYTES_PER_ELEMENT: $frozen(1) });
$define(Int8ArrayPrototype, { BYTES_PER_ELEMENT: $frozen(1) });
$define(globalObject, { Int8Array: Int8ArrayConstructor });

/** @kind Uint8Array */
declare class JsUint8Array extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const Uint8ArrayPrototype = $object(TypedArrayPrototype);
const Uint8ArrayConstructor = $constructor(
  "Uint8Array",
  3,
  Uint8ArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "Uint8Array", first);
    const prototype = getPrototypeFromConstructor(new.target, Uint8ArrayPrototype);
    const array = new JsUint8Array(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(Uint8ArrayConstructor, { BYTES_PER_ELEMENT: $frozen(1) });
$define(Uint8ArrayPrototype, { BYTES_PER_ELEMENT: $frozen(1) });
$define(globalObject, { Uint8Array: Uint8ArrayConstructor });

/** @kind Uint8ClampedArray */
declare class JsUint8ClampedArray extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const Uint8ClampedArrayPrototype = $object(TypedArrayPrototype);
const Uint8ClampedArrayConstructor = $constructor(
  "Uint8ClampedArray",
  3,
  Uint8ClampedArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "Uint8ClampedArray", first);
    const prototype = getPrototypeFromConstructor(new.target, Uint8ClampedArrayPrototype);
    const array = new JsUint8ClampedArray(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(Uint8ClampedArrayConstructor, { BYTES_PER_ELEMENT: $frozen(1) });
$define(Uint8ClampedArrayPrototype, { BYTES_PER_ELEMENT: $frozen(1) });
$define(globalObject, { Uint8ClampedArray: Uint8ClampedArrayConstructor });

/** @kind Int16Array */
declare class JsInt16Array extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const Int16ArrayPrototype = $object(TypedArrayPrototype);
const Int16ArrayConstructor = $constructor(
  "Int16Array",
  3,
  Int16ArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "Int16Array", first);
    const prototype = getPrototypeFromConstructor(new.target, Int16ArrayPrototype);
    const array = new JsInt16Array(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(Int16ArrayConstructor, { BYTES_PER_ELEMENT: $frozen(2) });
$define(Int16ArrayPrototype, { BYTES_PER_ELEMENT: $frozen(2) });
$define(globalObject, { Int16Array: Int16ArrayConstructor });

/** @kind Uint16Array */
declare class JsUint16Array extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const Uint16ArrayPrototype = $object(TypedArrayPrototype);
const Uint16ArrayConstructor = $constructor(
  "Uint16Array",
  3,
  Uint16ArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "Uint16Array", first);
    const prototype = getPrototypeFromConstructor(new.target, Uint16ArrayPrototype);
    const array = new JsUint16Array(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(Uint16ArrayConstructor, { BYTES_PER_ELEMENT: $frozen(2) });
$define(Uint16ArrayPrototype, { BYTES_PER_ELEMENT: $frozen(2) });
$define(globalObject, { Uint16Array: Uint16ArrayConstructor });

/** @kind Int32Array */
declare class JsInt32Array extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const Int32ArrayPrototype = $object(TypedArrayPrototype);
const Int32ArrayConstructor = $constructor(
  "Int32Array",
  3,
  Int32ArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "Int32Array", first);
    const prototype = getPrototypeFromConstructor(new.target, Int32ArrayPrototype);
    const array = new JsInt32Array(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(Int32ArrayConstructor, { BYTES_PER_ELEMENT: $frozen(4) });
$define(Int32ArrayPrototype, { BYTES_PER_ELEMENT: $frozen(4) });
$define(globalObject, { Int32Array: Int32ArrayConstructor });

/** @kind Uint32Array */
declare class JsUint32Array extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const Uint32ArrayPrototype = $object(TypedArrayPrototype);
const Uint32ArrayConstructor = $constructor(
  "Uint32Array",
  3,
  Uint32ArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "Uint32Array", first);
    const prototype = getPrototypeFromConstructor(new.target, Uint32ArrayPrototype);
    const array = new JsUint32Array(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(Uint32ArrayConstructor, { BYTES_PER_ELEMENT: $frozen(4) });
$define(Uint32ArrayPrototype, { BYTES_PER_ELEMENT: $frozen(4) });
$define(globalObject, { Uint32Array: Uint32ArrayConstructor });

/** @kind Float16Array */
declare class JsFloat16Array extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const Float16ArrayPrototype = $object(TypedArrayPrototype);
const Float16ArrayConstructor = $constructor(
  "Float16Array",
  3,
  Float16ArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "Float16Array", first);
    const prototype = getPrototypeFromConstructor(new.target, Float16ArrayPrototype);
    const array = new JsFloat16Array(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(Float16ArrayConstructor, { BYTES_PER_ELEMENT: $frozen(2) });
$define(Float16ArrayPrototype, { BYTES_PER_ELEMENT: $frozen(2) });
$define(globalObject, { Float16Array: Float16ArrayConstructor });

/** @kind Float32Array */
declare class JsFloat32Array extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const Float32ArrayPrototype = $object(TypedArrayPrototype);
const Float32ArrayConstructor = $constructor(
  "Float32Array",
  3,
  Float32ArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "Float32Array", first);
    const prototype = getPrototypeFromConstructor(new.target, Float32ArrayPrototype);
    const array = new JsFloat32Array(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(Float32ArrayConstructor, { BYTES_PER_ELEMENT: $frozen(4) });
$define(Float32ArrayPrototype, { BYTES_PER_ELEMENT: $frozen(4) });
$define(globalObject, { Float32Array: Float32ArrayConstructor });

/** @kind Float64Array */
declare class JsFloat64Array extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const Float64ArrayPrototype = $object(TypedArrayPrototype);
const Float64ArrayConstructor = $constructor(
  "Float64Array",
  3,
  Float64ArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "Float64Array", first);
    const prototype = getPrototypeFromConstructor(new.target, Float64ArrayPrototype);
    const array = new JsFloat64Array(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(Float64ArrayConstructor, { BYTES_PER_ELEMENT: $frozen(8) });
$define(Float64ArrayPrototype, { BYTES_PER_ELEMENT: $frozen(8) });
$define(globalObject, { Float64Array: Float64ArrayConstructor });

/** @kind BigInt64Array */
declare class JsBigInt64Array extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const BigInt64ArrayPrototype = $object(TypedArrayPrototype);
const BigInt64ArrayConstructor = $constructor(
  "BigInt64Array",
  3,
  BigInt64ArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "BigInt64Array", first);
    const prototype = getPrototypeFromConstructor(new.target, BigInt64ArrayPrototype);
    const array = new JsBigInt64Array(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(BigInt64ArrayConstructor, { BYTES_PER_ELEMENT: $frozen(8) });
$define(BigInt64ArrayPrototype, { BYTES_PER_ELEMENT: $frozen(8) });
$define(globalObject, { BigInt64Array: BigInt64ArrayConstructor });

/** @kind BigUint64Array */
declare class JsBigUint64Array extends JsTypedArray {
  constructor(prototype: JsObject, length: 0, data: 0, buffer: undefined, offset: 0, fixed: 0, own: JsFunction);
}
const BigUint64ArrayPrototype = $object(TypedArrayPrototype);
const BigUint64ArrayConstructor = $constructor(
  "BigUint64Array",
  3,
  BigUint64ArrayPrototype,
  function (first: unknown, offset: unknown, length: unknown): JsObject {
    const source = typedArraySource(new.target, "BigUint64Array", first);
    const prototype = getPrototypeFromConstructor(new.target, BigUint64ArrayPrototype);
    const array = new JsBigUint64Array(prototype, 0, 0, undefined, 0, 0, $callee());
    initializeTypedArray(array, source, offset, length);
    return array;
  },
  TypedArrayConstructor,
);
$define(BigUint64ArrayConstructor, { BYTES_PER_ELEMENT: $frozen(8) });
$define(BigUint64ArrayPrototype, { BYTES_PER_ELEMENT: $frozen(8) });
$define(globalObject, { BigUint64Array: BigUint64ArrayConstructor });
