import * as view from "./view";
import other from "./other";

console.log(JSON.stringify([<><p id={1}>text {2}</p><view.Group /></>, other]));
