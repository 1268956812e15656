import "./second.js";
import "./unparsed.js";
