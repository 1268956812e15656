const source = { a: 1 };
Object.defineProperty(exports, "__esModule", { value: true });
Object.defineProperty(exports, "read", { enumerable: true, get: function () { return source.a; } });
Object.defineProperty(exports, "called", { enumerable: true, get() { return String(source); } });
Object.defineProperty(exports, "hidden", { enumerable: false, value: 1 });
Reflect.defineProperty(exports, "reflected", { value: 1 });
