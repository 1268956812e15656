// What `path`, `url`, `util` and `Console` take from the built-ins.

declare class URL {
  constructor(text: string, base?: string);
  static parse(text: string): URL | null;
  href: string;
  protocol: string;
  username: string;
  password: string;
  host: string;
  hostname: string;
  port: string;
  pathname: string;
  search: string;
  hash: string;
}

declare const $UrlConstructor: typeof URL;
declare const $SearchParamsConstructor: unknown;
declare const $TextEncoderConstructor: unknown;
declare const $TextDecoderConstructor: unknown;
declare const $util_typesModule: object;
declare const $inspectDefaults: object;
declare const $consoleInternals: {
  shared: object;
  attach(console: object, step: string, output: object): void;
  print(console: object, descriptor: number, values: unknown[]): void;
};
declare function $formatFunction(...values: unknown[]): string;
declare function $formatWithOptionsFunction(options: object, ...values: unknown[]): string;

// From `builtins/node/lent-text.ts`.

declare function $workingFolder(): string;
declare function $normalParts(path: string, keepsParents: boolean, isWindows: boolean): string;
declare function $pathOfUrl(url: unknown): string;
declare function $escapedPath(path: string): string;
declare function $unicodeDomain(domain: string): string;
declare function $withoutEscapes(text: string): string;
declare function $describeSystemError(errno: number): string;
declare function $warnOfDeprecation(message: unknown, code: string | undefined): void;
declare function $copyOwnProperties(target: object, source: object): void;
declare const $symbolResultNames: unique symbol;
declare function $constructFor(callee: Function, args: unknown[], newTarget: unknown): object;
declare function $hasField(object: object, key: string): boolean;
declare function $quoted(text: string): string;
