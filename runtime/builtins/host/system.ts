// The clock, randomness and the machine: `performance`, `crypto` and `node:os`.

const MOST_RANDOM_BYTES = 65536;

/** The kernel notes when the program starts only if this is linked. */
const uptimeClock = $object(null);
let timeOrigin: number = 0;

function performanceNow(): number {
  return host_uptime(uptimeClock) / 1e6;
}

const performanceObject = $object(ObjectPrototype);
$define(performanceObject, {
  now(): number {
    return performanceNow();
  },
  get timeOrigin(): number {
    if (timeOrigin === 0) timeOrigin = host_now() - performanceNow();
    return timeOrigin;
  },
  [symbolToStringTag]: $readonly("Performance"),
});

const perf_hooksModule = $object(ObjectPrototype);
$define(perf_hooksModule, { performance: performanceObject });

function randomBytes(prototype: JsObject, length: i32): JsUint8Array {
  const bytes = newBytes(prototype, length);
  host_random(bytes.$viewData, length);
  return bytes;
}

const getRandomValuesFunction = $function("getRandomValues", function (array: unknown): unknown {
  if (!isTypedArray(array) || text_has_at(typedArrayName(array), "Float", 0)) {
    throw makeDomException("The data argument must be an integer-type TypedArray", "TypeMismatchError");
  }
  const length = viewByteLength(array);
  if (length > MOST_RANDOM_BYTES) {
    throw makeDomException("The requested length exceeds 65,536 bytes", "QuotaExceededError");
  }
  host_random(array.$viewData, length);
  return array;
});

const randomUuidFunction = $function("randomUUID", function (): string {
  const bytes = randomBytes(Uint8ArrayPrototype, 16);
  // Version 4, and the variant of RFC 9562.
  bytes[6] = ((bytes[6] as i32) & 0x0f) | 0x40;
  bytes[8] = ((bytes[8] as i32) & 0x3f) | 0x80;
  const hex = encodeBytes(bytes, ENCODING_HEX, false);
  let text = text_slice(hex, 0, 8);
  for (let start = 8; start < 20; start += 4) text += "-" + text_slice(hex, start, start + 4);
  return text + "-" + text_slice(hex, 20, 32);
});

const cryptoObject = $object(ObjectPrototype);
$define(cryptoObject, {
  getRandomValues: getRandomValuesFunction,
  randomUUID: randomUuidFunction,
  [symbolToStringTag]: $readonly("Crypto"),
});

$define(globalObject, {
  // An accessor, since the optimiser assumes that only the global object leads to an object in a data property of it.
  get performance(): JsObject {
    return performanceObject;
  },
  set performance(value: unknown) {
    defineData(globalObject, "performance", value, HIDDEN);
  },
  crypto: cryptoObject,
});

/** The value of an environment variable, unless it is absent or empty. */
function environmentVariable(name: string): string | undefined {
  const value = environmentObject()[name];
  return typeof value === "string" && value !== "" ? value : undefined;
}

const osModule = $object(ObjectPrototype);
$define(osModule, {
  EOL: "\n",
  devNull: "/dev/null",
  platform(): string {
    return "linux";
  },
  arch(): string {
    return processorName();
  },
  endianness(): string {
    return "LE";
  },
  type(): string {
    return "Linux";
  },
  hostname(): string {
    return host_system_name(1);
  },
  release(): string {
    return host_system_name(2);
  },
  version(): string {
    return host_system_name(3);
  },
  machine(): string {
    return host_is_wasi() ? "wasm32" : "x86_64";
  },
  homedir(): string {
    return environmentVariable("HOME") ?? "/";
  },
  tmpdir(): string {
    const path = environmentVariable("TMPDIR") ?? environmentVariable("TMP") ?? environmentVariable("TEMP") ?? "/tmp";
    return path.length > 1 && text_has_at(path, "/", path.length - 1) ? text_slice(path, 0, path.length - 1) : path;
  },
  uptime(): number {
    return host_machine()[0];
  },
  loadavg(): unknown[] {
    return array_slice(host_machine(), 1, 4);
  },
  totalmem(): number {
    return host_machine()[4];
  },
  freemem(): number {
    return host_machine()[5];
  },
  availableParallelism(): number {
    return host_machine()[6];
  },
  /** Node gives an empty list too, where it knows nothing of them. */
  cpus(): unknown[] {
    return [];
  },
  constants: {
    __proto__: null,
    signals: {
      __proto__: null,
      SIGHUP: 1,
      SIGINT: 2,
      SIGQUIT: 3,
      SIGILL: 4,
      SIGTRAP: 5,
      SIGABRT: 6,
      SIGBUS: 7,
      SIGFPE: 8,
      SIGKILL: 9,
      SIGUSR1: 10,
      SIGSEGV: 11,
      SIGUSR2: 12,
      SIGPIPE: 13,
      SIGALRM: 14,
      SIGTERM: 15,
      SIGCHLD: 17,
      SIGCONT: 18,
      SIGSTOP: 19,
      SIGTSTP: 20,
      SIGWINCH: 28,
    },
  },
});
