// Scans and copies that take sixteen bytes at a step, with what they seek at every place around each step's edges.
let hash = 0;
function note(...results) {
  const text = results.join();
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
}
function attempt(work) {
  try {
    return work();
  } catch (error) {
    return error.name;
  }
}

for (const filler of ["a", "\xe9", "\u6161"]) {
  for (const mark of ["b", '"', "\\", "\x1f", " ", "\0", "\x80", "\xff", "\u0100", "\u2262", "\ud800", "\udfff", "\ue000"]) {
    for (const length of [1, 7, 8, 9, 15, 16, 17, 33]) {
      const plain = filler.repeat(length);
      for (let at = 0; at <= length; at += at > 0 && at < length - 8 ? 7 : 1) {
        // What lies just past the end of a slice must not count.
        const whole = `${plain.slice(0, at)}${mark}${plain.slice(at)}${mark}`;
        const text = whole.slice(0, length);
        note(text.indexOf(mark), text.indexOf(mark, at + 1), text.includes(filler + mark), text.indexOf(mark + filler + filler));
        note(text === plain, text < plain, text.startsWith(plain.slice(0, at + 1)), text.split(mark).length);
        note(JSON.stringify(text), attempt(() => JSON.parse(`"${text}"`)), text.toUpperCase());
        note([text, "\u20ac", plain].join(""), JSON.parse(`["\u20ac",${JSON.stringify(text)}]`)[1] === text);
        note({ [plain]: 1 }[`\u20ac${text}`.slice(1)], text.slice(1, at) + whole.slice(at));
      }
    }
  }
  console.log(filler, hash);
}
