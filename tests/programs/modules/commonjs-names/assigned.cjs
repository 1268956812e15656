exports.a = module.exports["b c"] = 1;
exports.added += 1;
exports[`template`] = 1;
if (false) exports.never = 1;
Object.assign(exports, { copied: 1 });
