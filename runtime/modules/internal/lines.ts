// What both forms of `readline` share: input as lines, prompts and questions. The terminal does its own editing.

import type { Output } from "./cursor.ts";
import { EventEmitter, initialiseEmitter } from "./emitter.ts";
import { coded, requireSignal, whenAborted } from "./errors.ts";
import { iterateEvents, listen } from "./listen.ts";
import type { Readable } from "./readable.ts";

interface LineOptions {
  input: Readable;
  output?: Output;
  terminal?: boolean;
  prompt?: string;
  crlfDelay?: number;
  signal?: Signal;
}

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;
const MIN_CRLF_DELAY = 100;
/** How many lines may wait for an asynchronous loop before the input is paused. */
const MAX_WAITING_LINES = 1024;

export class Lines extends EventEmitter {
  declare input: Readable;
  declare output: Output | undefined;
  declare terminal: boolean;
  declare crlfDelay: number;
  declare paused: boolean;
  declare closed: boolean;
  declare line: string;
  declare _prompt: string;
  declare _decoder: StringDecoder;
  /** The start of a line whose end has not come. */
  declare _partial: string;
  /** When the input last stopped at a carriage return, or zero. */
  declare _returnTime: number;
  declare _question: { answer(line: string): void; oldPrompt: string } | undefined;
  declare _stops: (() => void)[];
  declare _iterator: AsyncIterableIterator<string> | undefined;

  setPrompt(prompt: string): void {
    this._prompt = prompt;
  }

  getPrompt(): string {
    return this._prompt;
  }

  prompt(): void {
    if (this.paused) this.resume();
    this.output?.write(this._prompt);
  }

  pause(): this | undefined {
    requireOpen(this);
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  }

  resume(): this | undefined {
    requireOpen(this);
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  }

  /** Takes the text as input. */
  write(text: string | Uint8Array): void {
    requireOpen(this);
    if (this.paused) this.resume();
    receive(this, text);
  }

  close(): void {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this._stops.forEach((stop) => stop());
    this.emit("close");
  }

  [Symbol.dispose](): void {
    this.close();
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<string> {
    const options = { close: ["close"], highWaterMark: MAX_WAITING_LINES };
    return (this._iterator ??= iterateEvents(this, "line", options, (args) => args[0]));
  }
}

function requireOpen(lines: Lines): void {
  if (lines.closed) throw coded("ERR_USE_AFTER_CLOSE", "readline was closed");
}

/** The arguments are options, or else the input, the output, a completer and whether it is a terminal. */
export function openLines(lines: Lines, args: any[]): void {
  const options: LineOptions = args[0]?.input ? args[0] : { input: args[0], output: args[1], terminal: args[3] };
  const { input, output, signal } = options;
  requireSignal(signal, "options.signal");
  initialiseEmitter(lines);
  lines.input = input;
  lines.output = output;
  lines.terminal = Boolean(options.terminal ?? output?.isTTY);
  lines.crlfDelay = Math.max(MIN_CRLF_DELAY, options.crlfDelay || 0);
  lines.line = lines._partial = "";
  lines._prompt = options.prompt ?? "> ";
  lines._decoder = new $string_decoderModule.StringDecoder("utf8");
  lines._returnTime = 0;
  lines._stops = [
    listen(input, "error", (error) => lines.emit("error", error)),
    listen(input, "data", (chunk) => receive(lines, chunk)),
    listen(input, "end", () => {
      if (lines._partial !== "") lines.emit("line", lines._partial);
      lines.close();
    }),
    whenAborted(signal, () => lines.close()),
  ];
  if (signal?.aborted) $tick(() => lines.close());
  input.resume();
}

function receive(lines: Lines, chunk: string | Uint8Array): void {
  let text = lines._decoder.write(chunk);
  if (lines._returnTime > 0 && text.startsWith("\n") && Date.now() - lines._returnTime <= lines.crlfDelay)
    text = text.slice(1);
  lines._returnTime = text.endsWith("\r") ? Date.now() : 0;
  const hasRareEnds = text.includes("\r") || text.includes("\u2028") || text.includes("\u2029");
  const whole = hasRareEnds ? text.split(LINE_END) : text.split("\n");
  whole[0] = lines._partial + whole[0];
  lines._partial = whole.pop()!;
  for (const line of whole) {
    const answer = dropQuestion(lines);
    if (answer) answer(line);
    else lines.emit("line", line);
  }
}

function dropQuestion(lines: Lines): ((line: string) => void) | undefined {
  const question = lines._question;
  if (question) lines._prompt = question.oldPrompt;
  lines._question = undefined;
  return question?.answer;
}

export function ask(
  lines: Lines,
  query: string,
  signal: Signal | undefined,
  answer: (line: string) => void,
  abort?: () => void,
): void {
  requireSignal(signal, "options.signal");
  if (signal?.aborted) return abort?.();
  requireOpen(lines);
  const stop = whenAborted(signal, () => {
    if (dropQuestion(lines)) lines.output?.write("\r\n");
    abort?.();
  });
  if (!lines._question) {
    lines._question = { answer: (line) => (stop(), answer(line)), oldPrompt: lines._prompt };
    lines._prompt = query;
  }
  lines.prompt();
}
