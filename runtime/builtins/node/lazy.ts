// The properties of built-in objects whose values come from `runtime/modules`.
//
// The frontend reads such a module only if the program's text has the property's name, and it runs on first use.
// Each property has accessors of its own, so that naming one links no other.

/** What `$coreExport` becomes otherwise. */
function throwNotLinked(name: string): never {
  const message = `'${name}' is not linked, since the program computes that name and has it nowhere in its text`;
  throw makeModuleError(message, "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM");
}

/** These replace the light streams of `process` if the program does more with one than the light form allows. */
const fullStreams = $object(null);
$define(fullStreams, {
  get stdout(): unknown {
    return $coreExport("internal/output", "stdout");
  },
  get stderr(): unknown {
    return $coreExport("internal/output", "stderr");
  },
});

$define(processModule, {
  get stdin(): unknown {
    return $coreExport("internal/input", "stdin");
  },
});

$define(fsModule, {
  get createReadStream(): unknown {
    return $coreExport("internal/file-streams", "createReadStream");
  },
  set createReadStream(value: unknown) {
    defineData(fsModule, "createReadStream", value, PLAIN);
  },
  get createWriteStream(): unknown {
    return $coreExport("internal/file-streams", "createWriteStream");
  },
  set createWriteStream(value: unknown) {
    defineData(fsModule, "createWriteStream", value, PLAIN);
  },
  get ReadStream(): unknown {
    return $coreExport("internal/file-streams", "ReadStream");
  },
  set ReadStream(value: unknown) {
    defineData(fsModule, "ReadStream", value, PLAIN);
  },
  get WriteStream(): unknown {
    return $coreExport("internal/file-streams", "WriteStream");
  },
  set WriteStream(value: unknown) {
    defineData(fsModule, "WriteStream", value, PLAIN);
  },
});

$define(ttyModule, {
  get ReadStream(): unknown {
    return $coreExport("internal/input", "ReadStream");
  },
  get WriteStream(): unknown {
    return $coreExport("internal/output", "WriteStream");
  },
});

$define(globalObject, {
  get AbortController(): unknown {
    return $coreExport("internal/abort", "AbortController");
  },
  set AbortController(value: unknown) {
    defineData(globalObject, "AbortController", value, HIDDEN);
  },
  get AbortSignal(): unknown {
    return $coreExport("internal/abort", "AbortSignal");
  },
  set AbortSignal(value: unknown) {
    defineData(globalObject, "AbortSignal", value, HIDDEN);
  },
  get CustomEvent(): unknown {
    return $coreExport("internal/event-target", "CustomEvent");
  },
  set CustomEvent(value: unknown) {
    defineData(globalObject, "CustomEvent", value, HIDDEN);
  },
  get Event(): unknown {
    return $coreExport("internal/event-target", "Event");
  },
  set Event(value: unknown) {
    defineData(globalObject, "Event", value, HIDDEN);
  },
  get EventTarget(): unknown {
    return $coreExport("internal/event-target", "EventTarget");
  },
  set EventTarget(value: unknown) {
    defineData(globalObject, "EventTarget", value, HIDDEN);
  },
});
