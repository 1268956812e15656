// Generators, and the slots that all coroutines start with.

const RESUME_NEXT = 0;
const RESUME_THROW = 1;
const RESUME_RETURN = 2;
/** Left in the mode by `yield*`: what was yielded is an iterator result already. */
const YIELDED_RESULT = 3;
/** The mode of a generator that has never been resumed. */
const NOT_STARTED = 4;

declare class Coroutine extends Slots {
  $savedFrame: unknown;
  $resumeMode: i32;
  $suspended: boolean;
}

/** @kind Generator */
declare class JsGenerator extends Coroutine {
  $generatorRunning: boolean;
  constructor(prototype: JsObject, frame: undefined, mode: i32, suspended: boolean, running: boolean);
}

const GeneratorFunctionPrototype = $object(FunctionPrototype);
const GeneratorFunctionConstructor = $constructor(
  "GeneratorFunction",
  1,
  null,
  (): never => throwNoCodeFromText(),
  FunctionConstructor,
);
const GeneratorPrototype = $object(IteratorPrototype);

$define(GeneratorFunctionConstructor, { prototype: $frozen(GeneratorFunctionPrototype) });
$define(GeneratorFunctionPrototype, {
  prototype: $readonly(GeneratorPrototype),
  constructor: $readonly(GeneratorFunctionConstructor),
  [symbolToStringTag]: $readonly("GeneratorFunction"),
});

const generatorNext = $function("next", function (this: unknown, value: unknown): unknown {
  return generatorResult(this, RESUME_NEXT, value, "next");
});

$define(GeneratorPrototype, {
  constructor: $readonly(GeneratorFunctionPrototype),
  next: generatorNext,
  return(value: unknown): unknown {
    return generatorResult(this, RESUME_RETURN, value, "return");
  },
  throw(error: unknown): unknown {
    return generatorResult(this, RESUME_THROW, error, "throw");
  },
  [symbolToStringTag]: $readonly("Generator"),
});

function generatorCreate(callee: JsFunction): JsObject {
  const prototype = callee.prototype;
  return new JsGenerator($isObject(prototype) ? prototype : GeneratorPrototype, undefined, NOT_STARTED, false, false);
}

function throwGeneratorRunning(): never {
  throwTypeError("Generator is already running");
}

/** Gives what the generator yields or, if it is no longer suspended afterwards, what it returns. */
function generatorResume(generator: JsGenerator, mode: i32, sent: unknown): unknown {
  if (generator.$generatorRunning) throwGeneratorRunning();
  if (!generator.$suspended || (mode !== RESUME_NEXT && generator.$resumeMode === NOT_STARTED)) {
    generator.$suspended = false;
    if (mode === RESUME_THROW) throw sent;
    return mode === RESUME_RETURN ? sent : undefined;
  }
  generator.$resumeMode = mode;
  generator.$generatorRunning = true;
  try {
    return $resume(generator, sent);
  } finally {
    generator.$generatorRunning = false;
  }
}

function generatorResult(receiver: unknown, mode: i32, sent: unknown, method: string): unknown {
  if (!(receiver instanceof JsGenerator)) throwIncompatibleReceiver(method, receiver);
  const value = generatorResume(receiver, mode, sent);
  const done = !receiver.$suspended;
  return !done && receiver.$resumeMode === YIELDED_RESULT ? value : createIterResult(value, done);
}

/** The next value or the hole, without a result object. */
function generatorStep(generator: JsGenerator): unknown {
  const value = generatorResume(generator, RESUME_NEXT, undefined);
  if (!generator.$suspended) return $hole;
  return generator.$resumeMode === YIELDED_RESULT ? iterResultValue(value) : value;
}
