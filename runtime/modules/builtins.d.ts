// What these modules use besides the language. `$name` is the constant `name` of the built-ins.

interface Buffer extends Uint8Array {
  toString(encoding?: string): string;
}
declare const Buffer: (new () => Buffer) & {
  from(text: string, encoding?: string): Buffer;
  from(bytes: Uint8Array): Buffer;
  from(memory: ArrayBufferLike, offset: number, length: number): Buffer;
  allocUnsafeSlow(length: number): Buffer;
  concat(parts: Uint8Array[]): Buffer;
  isEncoding(name: unknown): boolean;
};
declare const DOMException: new (message: string, name: string) => Error;
declare const performance: { now(): number };
declare function queueMicrotask(callback: () => void): void;
declare function setTimeout(callback: () => void, delay: number): { unref(): void };

/** An `EventTarget`, which may come from a package. */
interface Target {
  addEventListener(type: string, listener: (...args: any[]) => unknown, options?: { once?: boolean }): void;
  removeEventListener(type: string, listener: (...args: any[]) => unknown): void;
  [$listListeners]?(type: string): any[];
}

interface Signal extends Target {
  readonly aborted: boolean;
  readonly reason: unknown;
}

interface StringDecoder {
  readonly encoding: string;
  write(chunk: string | Uint8Array): string;
  end(): string;
}

/** The light form of a standard stream. */
interface StandardOutput {
  readonly fd: number;
  readonly isTTY: true | undefined;
  readonly columns: number | undefined;
  readonly rows: number | undefined;
  onError: (error: Error) => void;
  write(chunk: string | Uint8Array): boolean;
}

type Completion = (error: Error | null, result: number) => void;

declare const $fsModule: {
  open(path: unknown, flags: string, mode: number, done: Completion): void;
  close(fd: number, done: Completion): void;
  read(fd: number, into: Uint8Array, offset: number, length: number, position: number | null, done: Completion): void;
  write(fd: number, from: Uint8Array, offset: number, length: number, position: number | null, done: Completion): void;
};
declare const $processModule: { env: Record<string, string | undefined> };
declare const $string_decoderModule: { StringDecoder: new (encoding: string) => StringDecoder };
declare const $ttyModule: { isatty(fd: number): boolean; _setRawMode(fd: number, isRaw: boolean): void };
declare const $standardOutput: StandardOutput;
declare const $standardError: StandardOutput;
declare const $symbolInspectCustom: unique symbol;
declare const $symbolPromisifyCustom: unique symbol;
declare function $inspectFunction(value: unknown, options?: object): string;
declare function $isDeepStrictEqualFunction(a: unknown, b: unknown): boolean;

// From `builtins/node/lent.ts`.

declare const $listListeners: unique symbol;
declare function $tick(callback: () => unknown): void;
declare function $warn(warning: Error): void;
declare function $codedError(prototype: object, code: string, message: string): Error & { code: string };
declare function $invalidArgument(name: string, expected: string, value: unknown): never;
declare function $invalidValue(name: string, value: unknown, reason?: string): never;
declare function $outOfRange(name: string, range: string, value: unknown): never;
declare function $assign<T extends object, U>(target: T, source: U): T & U;
declare function $defineProperty(
  object: object,
  key: PropertyKey,
  attributes: PropertyDescriptor & ThisType<any>,
): void;
declare function $tableEntry(table: object, key: PropertyKey): unknown;
declare function $tableKeys(table: object): (string | symbol)[];
declare function $setTableEntry(table: object, key: PropertyKey, value: unknown): void;
declare function $awaitInput(callback: () => void, keepsRunning: boolean): () => void;
declare function $readInput(into: Uint8Array): number;
