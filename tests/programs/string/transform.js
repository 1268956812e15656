// Trimming, padding, case, normalisation and the Annex B methods.
const show = (...values) => console.log(values.map((value) => JSON.stringify(value) ?? "undefined").join(" "));
function thrown(run) {
  try {
    return run();
  } catch (error) {
    return error.name;
  }
}

for (const s of ["", " \t\n a b\u00a0", "\ufeff\u2028x\u3000", "\u0085x\u180e"]) show(s.trim(), s.trimStart(), s.trimEnd());
show("".trimLeft === "".trimStart, "".trimRight.name);
show("a".padStart(4), "a".padEnd(6, "πx"), "abc".padStart(2), "a".padEnd(3, ""), thrown(() => "a".padEnd(2 ** 40)));
show("ab".repeat(3), "".repeat(2 ** 40), "a".repeat(0), thrown(() => "".repeat(-1)), thrown(() => "a".repeat(2 ** 40)));
show("a".concat(), "a".concat(1, null, [2]));
for (const s of ["Hello", "Éßÿµ", "ΑΣ ΑΣΑ Σ Α.Σ.", "İǅﬁ", "𐐀\ud800a"]) show(s.toLowerCase(), s.toUpperCase(), s.toLocaleUpperCase());
for (const form of [undefined, "NFC", "NFD", "NFKC", "NFKD"]) show(escape("e\u0301éﬁ한\ud800\u0301".normalize(form)));
show(thrown(() => "a".normalize("x")), "a😀".isWellFormed(), "\udc00a".isWellFormed(), "\udc00😀\ud800".toWellFormed());
show("a".anchor('"b"'), "a".bold(), "a".fontsize(3), "a".link("u"), "a".sub());
