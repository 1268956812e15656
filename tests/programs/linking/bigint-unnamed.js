// A BigInt has its methods though nothing names `BigInt` and there is no literal.
const view = new DataView(new ArrayBuffer(8));
view.setUint8(7, 255);
const big = view.getBigUint64(0);
console.log(big, big.toString(16), big.constructor.name);
