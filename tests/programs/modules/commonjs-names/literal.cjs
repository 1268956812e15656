const short = 1;
module.exports = { short, named: short, "in quotes": short, ...short, last: Math.PI, number: 1, afterNumber: short };
