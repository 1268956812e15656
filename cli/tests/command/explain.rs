//! `aotc explain`, and `aotc build --rewrites`.

use crate::folder::Folder;

const LOOPS: &str = "\
function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
function setUp() { return JSON.parse('[{\"weight\": 1}]'); }
function work(items, count) {
  const kept = [];
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const near = { x: i, y: 1 };
    sum += (i & 1 ? (near.x = 2) : 0) + near.x;
    kept.push({ i });
    sum += fib(i & 7);
    sum -= items[0].weight;
  }
  return sum + kept.length;
}
console.log(work(setUp(), 1000));
";

/// The remarks on a line of `main.js`.
fn remarks(report: &str, line: u32) -> &str {
    report.split("\n\n").find(|group| group.starts_with(&format!("main.js:{line}:"))).unwrap_or_default()
}

#[test]
fn says_what_is_left_on_each_line_and_why() {
    let folder = Folder::with(&[("main.js", LOOPS)]);
    let report = folder.succeeds("explain main.js --all");
    for (line, expected) in [
        (1, "`fib` is called, not inlined, because it is recursive"),
        (2, "it is not optimised, because it has no loop"),
        (9, "in `work`, in a loop\n  | kept.push({ i });\n"),
        (9, "an object is allocated, because it is stored as an element at main.js:9"),
        (11, "`weight` is read through a cache, because the receiver may be a value that aotc cannot trace"),
    ] {
        assert!(remarks(&report, line).contains(expected), "line {line} lacks {expected:?} in:\n{report}");
    }
    assert!(!remarks(&report, 7).contains("allocation"), "{report}");

    let without_pass = folder.succeeds("explain main.js --all --disable-pass escape");
    assert!(remarks(&without_pass, 7).contains("an object is allocated"), "{without_pass}");
    assert!(remarks(&folder.succeeds("explain main.js -O0"), 3).contains("optimisation is switched off"));
}

#[test]
fn blames_only_the_uses_that_need_an_allocation() {
    let source = "\
function work(other, count) {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const alike = i & 1 ? { x: i } : { x: 2 };
    const unlike = i & 2 ? { x: i, y: 1 } : other;
    const long = [i, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    const short = [i, 1, 2];
    if (long === other) sum += short[i & 1];
    short[i % 3] = 5;
    sum += alike.x + unlike.x + long[i % 10] + short[0];
  }
  return sum;
}
console.log(work(JSON.parse('{\"x\": 1}'), 1000));
";
    let report = Folder::with(&[("main.js", source)]).succeeds("explain main.js --all");
    assert!(!remarks(&report, 4).contains("allocation"), "{report}");
    for (line, expected) in [
        (5, "because a branch chooses between it and a value that is not made there"),
        (6, "because it is read with a computed key at main.js:10"),
        (7, "because it is written with a computed key at main.js:9"),
    ] {
        assert!(remarks(&report, line).contains(expected), "line {line} lacks {expected:?} in:\n{report}");
    }
}

#[test]
fn says_when_a_function_is_too_large() {
    let statements = "sum = (sum * 3 + table[i & 3]) | 0;".repeat(2000);
    let source = format!(
        "function big(table) {{ let sum = 0; for (let i = 0; i < 9; i++) {{ {statements} }} return sum; }}\nconsole.log(big([1, 2, 3, 4]));"
    );
    let report = Folder::with(&[("main.js", &source)]).succeeds("explain main.js");
    assert!(remarks(&report, 1).contains("because it is too large\n    help:"), "{report}");
    assert!(report.lines().all(|line| line.len() < 200), "{report}");
}

#[test]
fn is_short_by_default_and_covers_packages_on_request() {
    let pushes = "  list.push([i]);\n".repeat(40);
    let main =
        format!("const fill = require('fill'), list = [];\nfor (let i = 0; i < 9; i++) {{\n{pushes}}}\nfill(list);");
    let package = "module.exports = (list) => { for (let i = 0; i < 9; i++) list.push({ i }); };";
    let folder = Folder::with(&[("main.js", &main), ("node_modules/fill/index.js", package)]);
    let count = |options: &str, file: &str| {
        folder.succeeds(&format!("explain main.js{options}")).lines().filter(|line| line.starts_with(file)).count()
    };
    assert_eq!((count("", "main.js:"), count("", "node_modules/"), count("", "  fill: ")), (15, 0, 1));
    assert!(count(" --all", "main.js:") >= 40);
    assert_eq!(count(" --all --packages", "node_modules/fill/index.js:1:"), 1);
    assert_eq!((count(" --file fill", "main.js:"), count(" --file fill", "node_modules/")), (0, 1));
    folder.fails("explain main.js --file nothing", "no file of the program has `nothing` in its path");
}

#[test]
fn the_page_has_each_stage_and_the_final_code() {
    let folder = Folder::with(&[("main.js", LOOPS)]);
    for (target, code) in [("wasm", "(func $work@"), ("x86_64", "<pre>work@")] {
        assert_eq!(folder.succeeds(&format!("explain main.js --html page.html --target {target}")), "");
        let page = String::from_utf8(folder.read("page.html")).unwrap();
        let work = page.split("<details class=").find(|part| part.contains("<b>work</b>")).unwrap();
        for expected in ["data-line=9>    kept.push({ i });", "<summary>frontend", "<summary>escape", code] {
            assert!(work.contains(expected), "{target}: no {expected:?}");
        }
        assert!(!work.contains("<pre>fib@") && !work.contains("(func $fib@"), "{target}");
        assert!(!page.contains("src=") && !page.contains("href=") && !page.contains("url("));
    }
    folder.fails("explain main.js --html main.js", "is a source file");
}

#[test]
fn text_from_the_program_stays_text() {
    const MARKUP: &str = "</script><!--<img x='1' y=\"2\">&amp;\x1b[2J";
    let literal = serde_json::to_string(MARKUP).unwrap();
    let source = format!(
        "const table = {{ {literal}(n) {{ return n < 1 ? 0 : this[{literal}](n - 1); }} }};
         for (let i = 0; i < 9; i++) table[{literal}](i); // {MARKUP}"
    );
    let folder = Folder::with(&[("<img>'\".js", &source)]);
    assert!(!folder.succeeds("explain <img>'\".js --all").contains('\x1b'));
    for target in crate::TARGETS {
        folder.succeeds(&format!("explain <img>'\".js --html page.html --target {target}"));
        let page = String::from_utf8(folder.read("page.html")).unwrap();
        assert!(page.contains("// &lt;/script&gt;&lt;!--&lt;img x=&#39;1&#39; y=&quot;2&quot;&gt;&amp;amp;"));
        assert!(page.contains("<b>Object.&lt;/script&gt;") && page.contains("<h2>&lt;img&gt;&#39;&quot;.js</h2>"));
        assert_eq!(["</script>", "<!--", "<img", "\x1b"].map(|markup| page.matches(markup).count()), [1, 0, 0, 0]);
    }
}

#[test]
fn lists_the_functions_that_each_pass_changed() {
    let folder = Folder::with(&[("main.js", LOOPS)]);
    let changed = |options: &str| {
        let ran = folder.aotc(&format!("build main.js --rewrites{options}"));
        serde_json::from_str::<serde_json::Value>(&ran.stderr).unwrap()
    };
    let all = changed("");
    assert!(aotc::optional_passes().iter().all(|&pass| all[pass].is_array()), "{all}");
    assert_eq!(all["escape"], serde_json::json!(["main.js:3:work"]));
    let watched = folder.read("main.wasm");
    folder.succeeds("build main.js");
    assert!(watched == folder.read("main.wasm"), "the flag changes the output");
    assert_eq!(changed(" --disable-pass escape")["escape"], serde_json::json!([]));
}
