// The properties of strings that name sequences of emoji.
const samples = ["a", "😀", "©", "©️", "1️⃣", "🇫🇷", "🇦🇦", "👍🏽", "👩🏽‍💻", "🏳️‍🌈", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "😀‍😀"];
for (const pattern of [
  /^\p{RGI_Emoji}$/v,
  /^\p{RGI_Emoji_Flag_Sequence}$/v,
  /^\p{RGI_Emoji_Modifier_Sequence}$/v,
  /^\p{RGI_Emoji_Tag_Sequence}$/v,
  /^\p{RGI_Emoji_ZWJ_Sequence}$/v,
]) {
  console.log(samples.map((sample) => +pattern.test(sample)).join(""));
}
console.log(samples.join("").match(/[\p{RGI_Emoji}--\p{Basic_Emoji}]/gv).length);
