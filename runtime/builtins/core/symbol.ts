// `Symbol`, and the well-known symbols.

const symbolAsyncIterator = $symbol("Symbol.asyncIterator");
const symbolHasInstance = $symbol("Symbol.hasInstance");
const symbolIsConcatSpreadable = $symbol("Symbol.isConcatSpreadable");
const symbolIterator = $symbol("Symbol.iterator");
const symbolMatch = $symbol("Symbol.match");
const symbolMatchAll = $symbol("Symbol.matchAll");
const symbolReplace = $symbol("Symbol.replace");
const symbolSearch = $symbol("Symbol.search");
const symbolSpecies = $symbol("Symbol.species");
const symbolSplit = $symbol("Symbol.split");
const symbolToPrimitive = $symbol("Symbol.toPrimitive");
const symbolToStringTag = $symbol("Symbol.toStringTag");
const symbolUnscopables = $symbol("Symbol.unscopables");

// `Symbol.for` gives these two, by which Node's `util` asks objects for their own behaviour.
const symbolInspectCustom = $symbol("nodejs.util.inspect.custom");
const symbolPromisifyCustom = $symbol("nodejs.util.promisify.custom");

const SymbolPrototype = $object(ObjectPrototype);
const SymbolConstructor = $constructor("Symbol", 0, SymbolPrototype, function (description: unknown): symbol {
  if (new.target !== undefined) throwTypeError("Symbol is not a constructor");
  return symbol_new(description === undefined ? undefined : toString(description), false);
});
$define(globalObject, { Symbol: SymbolConstructor });

/** It is weak: no program can tell that a symbol which it has lost was made again. */
let symbolRegistry: Cell | undefined = undefined;

$define(SymbolConstructor, {
  for(key: unknown): symbol {
    return symbolFor(toString(key));
  },
  keyFor(value: unknown): string | undefined {
    if (typeof value !== "symbol") throwTypeError(describe(value) + " is not a symbol");
    const isStatic = value === symbolInspectCustom || value === symbolPromisifyCustom;
    return isStatic || symbol_is_registered(value) ? symbol_description(value) : undefined;
  },
  asyncIterator: $frozen(symbolAsyncIterator),
  hasInstance: $frozen(symbolHasInstance),
  isConcatSpreadable: $frozen(symbolIsConcatSpreadable),
  iterator: $frozen(symbolIterator),
  match: $frozen(symbolMatch),
  matchAll: $frozen(symbolMatchAll),
  replace: $frozen(symbolReplace),
  search: $frozen(symbolSearch),
  species: $frozen(symbolSpecies),
  split: $frozen(symbolSplit),
  toPrimitive: $frozen(symbolToPrimitive),
  toStringTag: $frozen(symbolToStringTag),
  unscopables: $frozen(symbolUnscopables),
});

const symbolToPrimitiveFunction = $function(
  "[Symbol.toPrimitive]",
  function (this: unknown): symbol {
    return thisSymbolValue(this, " [ @@toPrimitive ]");
  },
  1,
);

$define(SymbolPrototype, {
  toString(): string {
    return symbolDescriptiveString(thisSymbolValue(this, ".toString"));
  },
  valueOf(): symbol {
    return thisSymbolValue(this, ".valueOf");
  },
  get description(): string | undefined {
    return symbol_description(thisSymbolValue(this, ".description"));
  },
  [symbolToStringTag]: $readonly("Symbol"),
  [symbolToPrimitive]: $readonly(symbolToPrimitiveFunction),
});

function symbolFor(text: string): symbol {
  if (text === "nodejs.util.inspect.custom") return symbolInspectCustom;
  if (text === "nodejs.util.promisify.custom") return symbolPromisifyCustom;
  const registry = symbolRegistry ?? table_new_weak();
  symbolRegistry = registry;
  const key = symbol_registry_key(text);
  if (!table_has(registry, key)) storeEntry(registry, key, symbol_new_registered(key));
  return table_get(registry, key) as symbol;
}

function thisSymbolValue(value: unknown, method: string): symbol {
  if (typeof value === "symbol") return value;
  if (value instanceof JsSymbol) return value.$symbolData;
  throwTypeError("Symbol.prototype" + method + " requires that 'this' be a Symbol");
}

function symbolDescriptiveString(value: symbol): string {
  const description = symbol_description(value);
  return typeof description === "string" ? "Symbol(" + description + ")" : "Symbol()";
}
