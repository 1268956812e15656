import BigNumber from "bignumber.js";

const Exact = BigNumber.clone({ DECIMAL_PLACES: 60, ROUNDING_MODE: BigNumber.ROUND_HALF_EVEN });
let [e, term] = [new Exact(1), new Exact(1)];
for (let n = 1; n < 60; n++) e = e.plus((term = term.div(n)));
console.log(e.toFixed(55), new Exact(2).sqrt().toString());
console.log(new BigNumber(2).pow(300).toFormat(), new BigNumber(7).pow(12345, 1000003).toNumber());
console.log(new BigNumber("ff.8", 16).toString(2), new BigNumber("0.1").plus(0.2).eq("0.3"), e.toFraction(10000).join("/"));
console.log(new BigNumber("-1234.5678").toExponential(2), new BigNumber(1).div(0).toString(), JSON.stringify([term.precision(3)]));
