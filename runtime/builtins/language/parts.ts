// Runs the parts of a program that a line on standard input chooses.

/** The next byte of standard input, or -1. */
declare function host_read_byte(): i32;

function runChosenParts(parts: ModuleRecord[]): void {
  const chosen: ModuleRecord[] = [];
  let line = "";
  for (let index = readPartNumber(); index >= 0; index = readPartNumber()) {
    if (index >= parts.length) throwRangeError("This program has no such part");
    $push(chosen, parts[index]);
    line += `${index} `;
  }
  runParts(chosen, 0, line);
}

/** Each number is followed by a space. Gives -1 at anything else. */
function readPartNumber(): number {
  let index = 0;
  for (let byte = host_read_byte(); byte !== 32; byte = host_read_byte()) {
    if (byte < 48 || byte > 57) return -1;
    index = index * 10 + byte - 48;
  }
  return index;
}

function runParts(parts: ModuleRecord[], first: number, line: string): void {
  for (let i = first; i < parts.length; i++) {
    evaluateModule(parts[i]);
    if (parts[i].$moduleStatus !== MODULE_WAITING) continue;
    const goOn = (): void => runParts(parts, i + 1, line);
    performPromiseThen(modulePromise(parts[i]), goOn, undefined, newPromise(PromisePrototype));
    return;
  }
  host_write(1, line + "\n");
}
