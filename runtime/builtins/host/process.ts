// `process`: what a program is given, and what it can learn of itself. Its events are in `process-events.ts`.

/** The release of Node whose behaviour these APIs follow. */
const NODE_VERSION = "26.0.0";

const processModule = $object(ObjectPrototype);
$define(globalObject, { process: processModule });

let processArguments: unknown = undefined;

function currentDirectory(): string {
  const folder = host_current_folder();
  if (typeof folder === "number") throw makeSystemError(folder, "uv_cwd");
  return folder;
}

function programName(): string {
  const given = host_arguments();
  return given.length > 0 ? given[0] : "";
}

function processorName(): string {
  return host_is_wasi() ? "wasm32" : "x64";
}

const hrtimeFunction = $function("hrtime", function (earlier: unknown): number[] {
  let time = host_uptime(uptimeClock);
  if (earlier !== undefined) {
    if (!$isArray(earlier)) throwInvalidArgType("time", "an instance of Array", earlier);
    if (earlier.length !== 2) throwOutOfRange("time", "2", earlier.length);
    time -= toNumber(earlier[0]) * 1e9 + toNumber(earlier[1]);
  }
  const seconds = $math("floor", time / 1e9);
  return [$compact(seconds), $compact(time - seconds * 1e9)];
});
$define(hrtimeFunction, {
  bigint(): unknown {
    return $call(BigIntConstructor, undefined, host_uptime(uptimeClock));
  },
});

const memoryUsageFunction = $function("memoryUsage", function (): JsObject {
  const bytes = host_memory_usage();
  // The bytes of buffers lie in the heap, and are counted there.
  return { rss: bytes[0], heapTotal: bytes[1], heapUsed: bytes[2], external: 0, arrayBuffers: 0 };
});
$define(memoryUsageFunction, {
  rss(): number {
    return host_memory_usage()[0];
  },
});

$define(processModule, {
  get argv(): unknown {
    if (processArguments === undefined) {
      const given = host_arguments();
      const all: unknown[] = [given.length > 0 ? given[0] : "", programFacts.entryPath];
      for (let i = 1; i < given.length; i++) $push(all, given[i]);
      processArguments = all;
    }
    return processArguments;
  },
  set argv(value: unknown) {
    processArguments = value;
  },
  get env(): JsObject {
    return environmentObject();
  },
  set env(value: unknown) {
    defineData(processModule, "env", value, PLAIN);
  },
  get argv0(): string {
    return programName();
  },
  get execPath(): string {
    return programName();
  },
  execArgv: [],
  title: "node",
  // Paths and errors are those of Linux on both targets.
  platform: "linux",
  get arch(): string {
    return processorName();
  },
  version: "v" + NODE_VERSION,
  versions: { node: NODE_VERSION },
  release: { name: "node" },
  features: {},
  get pid(): i32 {
    return host_process_id(false);
  },
  get ppid(): i32 {
    return host_process_id(true);
  },
  cwd(): string {
    return currentDirectory();
  },
  chdir(directory: unknown): void {
    requireStringArg(directory, "directory");
    const status = host_change_folder(withoutZero(directory as string, "directory"));
    if (status < 0) throw makeSystemError(status, "chdir", currentDirectory(), directory as string);
  },
  umask(mask?: unknown): i32 {
    const old = host_set_umask(mask === undefined ? 0 : fileMode(mask, "mask", 0) & 0o777);
    if (mask === undefined) host_set_umask(old);
    return old;
  },
  hrtime: hrtimeFunction,
  uptime(): number {
    return host_uptime(uptimeClock) / 1e9;
  },
  memoryUsage: memoryUsageFunction,
  [symbolToStringTag]: "process",
});
