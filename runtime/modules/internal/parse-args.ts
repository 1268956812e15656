// `util.parseArgs`. The arguments become tokens, which are then checked and stored in order.

import { requireArray, requireBoolean, requireObject, requireString } from "./arguments.ts";

interface Option {
  type: "string" | "boolean";
  short: string | undefined;
  multiple: boolean | undefined;
  fallback: unknown;
}

interface OptionToken {
  kind: "option";
  name: string;
  rawName: string;
  index: number;
  value: string | undefined;
  inlineValue: boolean | undefined;
}

type Token =
  OptionToken | { kind: "positional"; index: number; value: string } | { kind: "option-terminator"; index: number };

/** What an object inherits is no setting. */
function own(object: object, key: string): any {
  return $hasField(object, key) ? $tableEntry(object, key) : undefined;
}

function readOption(name: string, given: object): Option {
  const path = `options.${name}`;
  requireObject(given, path);
  const [type, short, multiple, fallback] = ["type", "short", "multiple", "default"].map((key) => own(given, key));
  if (type !== "string" && type !== "boolean") $invalidArgument(`${path}.type`, "('string|boolean')", type);
  if ($hasField(given, "short")) {
    requireString(short, `${path}.short`);
    if (short.length !== 1) $invalidValue(`${path}.short`, short, "must be a single character");
  }
  if ($hasField(given, "multiple")) requireBoolean(multiple, `${path}.multiple`);
  const check: (value: unknown, name: string) => void = type === "string" ? requireString : requireBoolean;
  if (fallback !== undefined && multiple) {
    requireArray(fallback, `${path}.default`);
    fallback.forEach((item, index) => check(item, `${path}.default[${index}]`));
  } else if (fallback !== undefined) {
    check(fallback, `${path}.default`);
  }
  return { type, short, multiple, fallback };
}

function tokenize(args: string[], options: Map<string, Option>): Token[] {
  const tokens: Token[] = [];
  const takesValue = (name: string): boolean => options.get(name)?.type === "string";
  const longName = (short: string): string => [...options].find((entry) => entry[1].short === short)?.[0] ?? short;
  let next = 0;
  const addOption = (name: string, rawName: string, index: number, inline: string | undefined): void => {
    const value =
      inline ?? (takesValue(name) && args[next] !== undefined && args[next] !== null ? args[next++] : undefined);
    const inlineValue = value === undefined ? undefined : inline !== undefined;
    tokens.push({ kind: "option", name, rawName, index, value, inlineValue });
  };
  while (next < args.length) {
    const index = next++;
    const arg = args[index];
    if (arg === "--") {
      tokens.push({ kind: "option-terminator", index });
      for (; next < args.length; next++) tokens.push({ kind: "positional", index: next, value: args[next] });
    } else if (!looksLikeOption(arg)) {
      tokens.push({ kind: "positional", index, value: arg });
    } else if (arg.startsWith("--")) {
      const equals = arg.includes("=", 3) ? arg.indexOf("=") : arg.length;
      addOption(
        arg.slice(2, equals),
        arg.slice(0, equals),
        index,
        equals < arg.length ? arg.slice(equals + 1) : undefined,
      );
    } else {
      // Short options may be run together, up to one that takes the rest as its value.
      for (let i = 1; i < arg.length; i++) {
        const name = longName(arg[i]);
        addOption(name, `-${arg[i]}`, index, takesValue(name) && i + 1 < arg.length ? arg.slice(i + 1) : undefined);
        if (takesValue(name)) break;
      }
    }
  }
  return tokens;
}

function looksLikeOption(arg: unknown): boolean {
  return typeof arg === "string" && arg.length > 1 && arg.startsWith("-");
}

function refuse(reason: string, message: string): never {
  throw $codedError(TypeError.prototype, `ERR_PARSE_ARGS_${reason}`, message);
}

function refuseUnknown(rawName: string, allowsPositionals: boolean): never {
  const advice = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${$quoted(rawName)}`;
  refuse("UNKNOWN_OPTION", `Unknown option '${rawName}'${allowsPositionals ? advice : ""}`);
}

function checkValue({ name, rawName, value, inlineValue }: OptionToken, longName: string, option: Option): void {
  const names = `${option.short ? `-${option.short}, ` : ""}--${longName}`;
  if (option.type === "string" && typeof value !== "string") {
    refuse("INVALID_OPTION_VALUE", `Option '${names} <value>' argument missing`);
  }
  if (option.type === "boolean" && value !== undefined) {
    refuse("INVALID_OPTION_VALUE", `Option '${names}' does not take an argument`);
  }
  if (inlineValue || !looksLikeOption(value)) return;
  const example = rawName.startsWith("--") ? `'${rawName}=-XYZ'` : `'--${name}=-XYZ' or '${rawName}-XYZ'`;
  refuse(
    "INVALID_OPTION_VALUE",
    `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use ${example}.`,
  );
}

function store(values: object, name: string, value: unknown, isMultiple: boolean | undefined): void {
  if (name === "__proto__") return;
  const earlier = isMultiple ? ($tableEntry(values, name) as unknown[] | undefined) : undefined;
  if (earlier) earlier.push(value);
  else $setTableEntry(values, name, isMultiple ? [value] : value);
}

export function parseArgs(config: object = {}): object {
  const args = own(config, "args") ?? ($processModule as unknown as { argv: string[] }).argv.slice(2);
  requireArray(args, "args");
  const flag = (name: string, fallback: boolean): boolean => {
    const value = own(config, name) ?? fallback;
    requireBoolean(value, name);
    return value;
  };
  const isStrict = flag("strict", true);
  const allowsPositionals = flag("allowPositionals", !isStrict);
  const givesTokens = flag("tokens", false);
  const allowsNegative = flag("allowNegative", false);
  const given = own(config, "options") ?? {};
  requireObject(given, "options");
  const options = new Map(Object.entries<object>(given).map(([name, option]) => [name, readOption(name, option)]));

  const tokens = tokenize(args as string[], options);
  const values: object = { __proto__: null };
  const positionals: string[] = [];
  for (const token of tokens) {
    if (token.kind === "positional") {
      if (!allowsPositionals) {
        refuse(
          "UNEXPECTED_POSITIONAL",
          `Unexpected argument '${token.value}'. This command does not take positional arguments`,
        );
      }
      positionals.push(token.value);
    } else if (token.kind === "option") {
      const positive = allowsNegative && token.name.startsWith("no-") ? token.name.slice(3) : undefined;
      if (isStrict) {
        const negates = !options.has(token.name) && positive !== undefined && options.get(positive)?.type === "boolean";
        const name = negates ? positive : token.name;
        checkValue(token, name, options.get(name) ?? refuseUnknown(token.rawName, allowsPositionals));
      }
      const isNegated = positive !== undefined && token.value === undefined;
      if (isNegated) token.name = positive;
      store(values, token.name, token.value ?? !isNegated, options.get(token.name)?.multiple);
    }
  }
  options.forEach(({ fallback }, name) => {
    if (fallback !== undefined && $tableEntry(values, name) === undefined) store(values, name, fallback, false);
  });
  return givesTokens ? { values, positionals, tokens } : { values, positionals };
}
