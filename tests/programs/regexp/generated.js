// Made by `node runtime/regexp/tests/generate.mjs 1`.
function randomFrom(state) {
  return (bound) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % bound;
}

function check(patterns, seed) {
  const random = randomFrom(seed);
  const pieces = ["a", "a", "b", "b", "c", "ab", "abca", "A", "B", "1", " ", "\n", "\r", "é", "É", "ÿ", "\0", "cccccccc"];
  const show = (match) => (match === null ? "none" : match.indices.map((span) => span?.join("-")).join());
  const digests = [];
  for (const compiled of patterns) {
    const interpreted = new RegExp(compiled.source + JSON.parse('"(?:)"'), compiled.flags);
    // A repeated group can take exponential time.
    const longest = /\)[*+{]/.test(compiled.source) ? 7 : 36;
    let digest = 0;
    for (let round = 0; round < 24; round++) {
      let text = "";
      for (let count = random(8 << random(3)); count > 0; count--) text += pieces[random(pieces.length >> random(2))];
      // A slice has neighbours, which no search may read.
      text = `ab${text.slice(0, longest)}ab`.slice(2, -2);
      const start = (compiled.lastIndex = interpreted.lastIndex = random(2) * random(text.length + 2));
      const [result, expected] = [show(compiled.exec(text)), show(interpreted.exec(text))];
      if (result !== expected) console.log(`${compiled} at ${start} of ${JSON.stringify(text)}: ${result}, not ${expected}`);
      for (let i = 0; i < result.length; i++) digest = (Math.imul(digest, 31) + result.charCodeAt(i)) >>> 0;
    }
    digests.push(digest.toString(36));
  }
  while (digests.length > 0) console.log(digests.splice(0, 12).join(" "));
}

function patterns() {
  return [
    /(\1)((?:\S+[^a\n]{0,2}a*[ab]?|a)*\s(?:c))(?=a{0}\1[^a]*?\b|^)/dgs,
    /\0(?!\B(?:é|^)\S\S)(?:[^a\n].[^a]{2}a{0,2}|\s+[^a\n][ac1]|\0.*[^a\n][^a\n]{2})/dg,
    /(?:(?:\w|c|a)?[a-c]|a[ab])c\d/dgiu,
    /\wab\w/dys,
    /[ab]|b(?<!\W\s)/dgm,
    /(?:c|[ab]+?(?!\Bé{0})|.+){0,2}(?:[ac1]?)?\S*/dgi,
    /[ab]b?a{2}/dgu,
    /[ac1]abcaa{0,2}/dg,
    /a(?<=(?:\d{0}\0{2,})a)[^a]/dym,
    /(?:A){1,3}\S*?[ab]/dgs,
    /[a-c]a(?:a{0}\S)*/dgiu,
    /(?<=|\n)(?:(?=b+)()\1|){1,3}(?!abc?)/dgs,
    /a|(?=a{0,2})(?:\s{2}é|\b\w[ac1]??[ac1])+(?:[ab])*/dy,
    /(a{0}b[ab]){0,2}(?:)(ab|\S)/dg,
    /[ac1]*?((?!^abc{1,2}?|\1*\S[^a\n])()$(.|\1??)*)?^/dym,
    /(?:|[ab]cab)(?:()abca(?:c{0}\B[^a\n])*[^a])*?(a|a\s{2}\2[^a])/dgi,
    /a{0}[^a]{0}abca/dg,
    /.*?[^a\n]ab/dgi,
    /[^a\n]+(?<!(\S)a{1,3}\b(.*\1|\Ba)?|abc+?(?:\d|))(?:abcaa|){2}/dgiu,
    /((?<![ab]+|)é*?b*?c|b+?)[ac1]a/dy,
    /\W|c|b?([^a\n]b{2,}){0}(\b)+/dys,
    /a|\bé\S[ac1]+?|([^]\w|\W+){0}([ac1])|(?:$|b+?ab|\1{1,2}?)+[^a\n]/dym,
    /(?<!b\d)|/dgu,
    /(ab{0,2})[^a\n](?=.)/dgm,
    /[a-c]*[^a].?/dgi,
    /(a{0,2}|\1é\B(?:.??\B|a)|)abca(?:){2}/dyiu,
    /(?!)|\S(?!\w*?)/dyu,
    /(bc{0}.)(?<!(?:\B|\w{1,3}\1)|(\2\B)ab[a-c])(?<=)/dyiu,
    /\S*(^|(?!c+\u0100))+a/dgm,
    /(?!(?!|A)[ab]?)(\1)(?:ab\w*|[ac1]*\b)+/dg,
    /c(?<=|)(a|A?^\B){0,2}/dg,
    /b|(\u0100+?[a-c]|\0*$)/dgs,
    /(?:(?:){0}(\n*)?(\n))?abc([ac1]c*)?/dgu,
    /\B(){2,}\1/dgm,
    /(?<=(?!\dc*abc\S))|([^a]+\w)(?<=ab+\B|\1|)ab{0,2}(?<=|b[ab]\1[^a\n])/dg,
    /(?:(ab[a-c]\1[^a\n]*?))*ab??[ac1]/dgi,
    /(?=(?=[ab]).{0,2}a\S|)b(?:^|\S*?|a??a{1,2}?\b)/dgu,
    /[a-c][ac1][ab]/dg,
    /a|(?:[ac1]*?[^a\n]ab*?c{0,2}|^\0+)(?:\d^|[^a]{0}[ab]?.??)/dgs,
    /[^][^](aé\1\B)/dgu,
    /(?!|[ab]|)A./dg,
    /\W\u0100(?:\b.)??/dgm,
    /((abc\n|a\2|\1\1)|(?=b[ab]?\S\0{1,2}?)|a{0}){1,2}?(A(?=\b[ac1]??[^a][ab])(a{2}|a{2,}\3[ab]A+|)(?:\s{0}|ab\n\wab{2})|\S(?!\S|\1|\w))(?:[ac1]\n|)/dgu,
    /(){1,2}?\B^/dgs,
    /(?:bb[^a][ac1]).+(?:ab^)*/dgi,
    /\w{0,2}(?=(b|\w^|[ab]?)ab+?|c)(\B)/dy,
    /(\u0100|a{0}\S*)+[ac1](?:^|\w\B[ab]|\wa)/dgm,
    /[ac1]{2}ab{0,2}[ab]/dgiu,
    /[^a\n]{1,2}?(?:[^a\n].?|([^a\n])(a||)??a{1,2}?|(?:[^a]+?|\2+)+)(\1^)+/dg,
    /[^a\n]{0}|(?<=a\B\n{2,}\w)/dgi,
    /^b*([^]{2,})/dym,
    /c??((a+\1|[^a][ac1]?)|\w{2,}abca|(?!a\sA)(\u0100??^\u0100$){1,3})([^a]\3|\u0100{1,2}?\1)*/dgm,
    /\bcb/dg,
    /a+a(?!\u0100*\s|\d)/dy,
    /[^a\n]{2,}|\w[ab](a??\nc||ab$)[^a\n]/dgu,
    /(?=cab|(?<!a+?|\0[^a])|(?:ab)*)[^][a-c]/dgs,
    /\S[^]{2,}(?:)/dg,
    /(?!(ab?\w?)*(\S|c\1[ac1]|\2c??b){2,})|[^a]*?.{2}/dgu,
    /a|[a-c][^a\n]/dgs,
    /(abca|(|[ab]?|\w))[ac1]c/dy,
    /(?:[a-c])??|(\n{1,3}^\1+\1){0}(?:abc{2}ab{2}$\1|ab*\W{1,3}^)??|\B\d/dyiu,
    /\n[ab][^a]/dyi,
    /(?:($[]*?\u0100+?){0}[^a\n]??|\Sb*|a)[ab]\b/dgiu,
    /(?<=\S?(?=[ab]*?[ab])\b\b)\W[ab]{1,3}/dgi,
    /(?:[^]?(ab|ab{0}c??)+|$abca{1,3}){2,}|é+|a|./dyiu,
    /bab[ac1]/dgi,
    /\u0100(?<![^]+|b(?:a{1,3}\u0100*\d*.*?|\w[^a]|\w\n{2,})|)(?:[^a\n]{0}\b\b[^a\n])+/dgi,
    /a+?((?![^a\n]|b+?)){2,}([^a]{1,2}?c){2}/dg,
    /[ab].{2}(\w*?aca)??/dgi,
    /a+.*a??/dys,
    /c\sc+/dy,
    /(?<![^a\n](?<=.{0,2}|\w)|[ac1])(?=(?:\Sa|[ab]*)(\Sb*\1+\w|\b\1|.?[^a\n][ac1])\S{1,3}|(\b\w??.??\u0100?))[^]/dgi,
    /[ab]+c[ab]/dyiu,
    /(|(?:[ac1]){2,}a|(?:a\w)(\n?|abA*){2})[ab](?:\W??)/dg,
    /(?=b).{2}[a-c]+/dyi,
    /[^a\n]|(c)c|/dyu,
    /[ac1]((\1|^a?)|)($\b|\d*?b|a\w{1,2}?^[ac1])/dyu,
    /b(?=|(?!abcabcac{2,}c??)(?:b|[^a][a-c]+)|[^]{0})[ab]/dg,
    /\0|(ab*c{1,2}?|.{0,2}|\1){1,3}(?:ac*?)|[ab]|b{0,2}.c/dgu,
    /(?!(?:[^a\n]))abca{1,2}?([^a]{0,2}[^a])*/dgiu,
    /(?=([ac1]*|\B[^a\n]|\S)*\S)||(\b)/dg,
    /(?:[ab]*abc)*|a(\s+)/dgs,
    /([ab]??$)[^a]{0}(?:[ab]\W\u0100)/dgi,
    /a*((\0|ab)|a).{2,}/dgu,
    /\u0100{1,3}|()|[^a\n]abca\S{0}/dgu,
    /[ac1][^a\n]+(?:[ab]\b){0}/dgs,
    /(?=[^]a|(c\u0100c+?[^])([^a][^a]*?^)+?.)(?:\W+){2}a{1,3}/dyu,
    /[^a\n]\0[^a\n]/dyi,
    /$(?<=[ab]??|(?![a-c]|a+?A+)|(?=é{1,3}))(\b)/dys,
    /a??[ac1](?=\B|bb{1,3})/dym,
    /([^a\n]c$(\0+|\w^\2)*)(?=|[^a](?!a|\d))([ac1]\1{2,}.){1,3}/dgm,
    /^\w?(abc[^a]*?|)/dgu,
    /[^a\n](?!a*)(?=[^a\n]|[ac1]$)/dys,
    /(?:(\S\S*)(\0ab{0,2}é*b)*(?:b{1,2}?|)a|(?:[^a]|\b)A+|(\1|\u0100|[^a\n][ab]a[^a\n])cc)[^a](?<=\2|[^a\n]{2})/dyi,
    /(?:[ab])|(?:a\n*\w?[]|\s[^a\n]abca)\s|./dgu,
    /\u0100.[^a\n]/dyu,
    /^a?^/dg,
    /(?<![ac1]*?(?=\b[ab][ac1]\w|[a-c]??)(?:[a-c]|$|ca\ba)|c(\u0100c|a+?[ac1][^a\n]|c{2}))^(\B^b|\u0100{2,})/dgu,
    /((?:)(?:ababc){1,3}){0,2}|ab??[ac1]|[^a]+/dym,
    /(?=a{1,2}?\n.c*)a(?:.\S*?|[ac1])?/dg,
    /[^a\n]|(?:[^a]{1,3}c|^\Bé{2}\b)??[^a\n]?/dyiu,
    /(?:cé)((?:$\b|b\b[ac1])\1)\0/dgm,
  ];
}

for (let seed = 1; seed <= 2; seed++) check(patterns(), seed);
