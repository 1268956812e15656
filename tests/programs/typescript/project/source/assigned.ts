import parts = require("./parts/total");
export = () => parts.total;
