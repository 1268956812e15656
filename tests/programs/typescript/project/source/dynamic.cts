Object.assign(exports, { unseen: "any property of CommonJS" });
