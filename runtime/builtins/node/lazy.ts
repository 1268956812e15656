// The properties of built-in objects whose values come from `runtime/modules`.
//
// The frontend reads such a module only if the program's text has the property's name, and it runs on first use.

function requireLinked(value: unknown, name: string): unknown {
  if (!$isHole(value)) return value;
  const message = `'${name}' is not linked, since the program computes that name and has it nowhere in its text`;
  throw makeModuleError(message, "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM");
}

/** These replace the light streams of `process` if the program does more with one than the light form allows. */
const fullStreams = $object(null);
$define(fullStreams, {
  get stdout(): unknown {
    return requireLinked($coreExport("internal/output", "stdout"), "stdout");
  },
  get stderr(): unknown {
    return requireLinked($coreExport("internal/output", "stderr"), "stderr");
  },
});

$define(processModule, {
  get stdin(): unknown {
    return requireLinked($coreExport("internal/input", "stdin"), "stdin");
  },
});

$define(fsModule, {
  get createReadStream(): unknown {
    return requireLinked($coreExport("internal/file-streams", "createReadStream"), "createReadStream");
  },
  set createReadStream(value: unknown) {
    defineData(fsModule, "createReadStream", value, PLAIN);
  },
  get createWriteStream(): unknown {
    return requireLinked($coreExport("internal/file-streams", "createWriteStream"), "createWriteStream");
  },
  set createWriteStream(value: unknown) {
    defineData(fsModule, "createWriteStream", value, PLAIN);
  },
  get ReadStream(): unknown {
    return requireLinked($coreExport("internal/file-streams", "ReadStream"), "ReadStream");
  },
  set ReadStream(value: unknown) {
    defineData(fsModule, "ReadStream", value, PLAIN);
  },
  get WriteStream(): unknown {
    return requireLinked($coreExport("internal/file-streams", "WriteStream"), "WriteStream");
  },
  set WriteStream(value: unknown) {
    defineData(fsModule, "WriteStream", value, PLAIN);
  },
});

$define(ttyModule, {
  get ReadStream(): unknown {
    return requireLinked($coreExport("internal/input", "ReadStream"), "ReadStream");
  },
  get WriteStream(): unknown {
    return requireLinked($coreExport("internal/output", "WriteStream"), "WriteStream");
  },
});

$define(globalObject, {
  get AbortController(): unknown {
    return requireLinked($coreExport("internal/abort", "AbortController"), "AbortController");
  },
  set AbortController(value: unknown) {
    defineData(globalObject, "AbortController", value, HIDDEN);
  },
  get AbortSignal(): unknown {
    return requireLinked($coreExport("internal/abort", "AbortSignal"), "AbortSignal");
  },
  set AbortSignal(value: unknown) {
    defineData(globalObject, "AbortSignal", value, HIDDEN);
  },
  get CustomEvent(): unknown {
    return requireLinked($coreExport("internal/event-target", "CustomEvent"), "CustomEvent");
  },
  set CustomEvent(value: unknown) {
    defineData(globalObject, "CustomEvent", value, HIDDEN);
  },
  get Event(): unknown {
    return requireLinked($coreExport("internal/event-target", "Event"), "Event");
  },
  set Event(value: unknown) {
    defineData(globalObject, "Event", value, HIDDEN);
  },
  get EventTarget(): unknown {
    return requireLinked($coreExport("internal/event-target", "EventTarget"), "EventTarget");
  },
  set EventTarget(value: unknown) {
    defineData(globalObject, "EventTarget", value, HIDDEN);
  },
});
