// Calls the library from Node, once `npm run transpile` has made a module of the component.

import * as api from "./dist/api.js";
import { callLibrary } from "./calls.js";

console.log(callLibrary(api));
