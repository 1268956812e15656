//! How deep programs may recurse. With `--stack-size 512K` the embedded wasmtime has the stack of a stock one.

use crate::TARGETS;
use crate::folder::Folder;

const DEPTH: &str = "let depth = 0;
const down = () => { depth++; down(); };
try { down(); } catch (error) { console.log(error.name + ' ' + depth); }";

fn depth(folder: &Folder, line: &str) -> u32 {
    let output = folder.succeeds(line);
    output.trim().strip_prefix("RangeError ").and_then(|depth| depth.parse().ok()).expect(&output)
}

#[test]
fn the_depth_follows_the_size() {
    let folder = Folder::with(&[("deep.js", DEPTH)]);
    for target in TARGETS {
        let [least, default, large] = [" --stack-size 128K", "", " --stack-size 0.25G"]
            .map(|size| depth(&folder, &format!("run deep.js --target {target}{size}")));
        assert!(least > 100 && least < 2_000 && default > 100_000 && large > 3 * default, "{least} {default} {large}");
    }
}

#[test]
fn a_module_keeps_the_size_that_it_was_built_with() {
    let folder = Folder::with(&[("deep.js", DEPTH)]);
    folder.succeeds("build deep.js");
    assert_eq!(depth(&folder, "run deep.wasm"), depth(&folder, "run deep.js --stack-size 512K"));
    folder.fails("run deep.wasm --stack-size 1M", "fixed when it is built");
    for form in ["", " --component"] {
        folder.succeeds(&format!("build deep.js --stack-size 400M{form}"));
        assert!(depth(&folder, "run deep.wasm") > 1_000_000);
    }
}

#[test]
fn silly_sizes_are_refused() {
    let folder = Folder::with(&[("deep.js", DEPTH)]);
    for size in ["1", "127K", "2G", "4G", "1e30"] {
        folder.fails(&format!("build deep.js --stack-size {size}"), "must be from 128K to 1G");
    }
    for size in ["0", "deep", "1T", "=-1"] {
        assert_eq!(folder.aotc(&format!("run deep.js --stack-size={size}")).code, Some(2));
    }
}

/// The function is first called with no stack left, and then with more and more.
#[test]
fn a_very_large_frame_overflows_as_any_does() {
    let names: Vec<String> = (0..4000).map(|index| format!("x * {index}.5")).collect();
    let source = format!(
        "const sum = (...all) => all.reduce((a, b) => a + b);
        const large = (x) => sum({}, x > 1 ? large(x) : 0);
        const down = () => {{ try {{ return down(); }} catch {{ return large(Date.now() > 0 ? 1 : 0); }} }};
        console.log(String(down()));
        try {{ large(2); }} catch (error) {{ console.log(error.name); }}",
        names.join(", ")
    );
    let folder = Folder::with(&[("large.js", &source)]);
    for options in ["--target wasm -O0", "--target wasm -O2", "--target x86_64 -O2"] {
        assert_eq!(folder.succeeds(&format!("run large.js --stack-size 512K {options}")), "8000000\nRangeError\n");
    }
}

#[test]
fn a_library_reports_an_overflow() {
    let source = "export function down(n: number): number { return n === 0 ? 0 : down(n - 1) + 1; }";
    let folder = Folder::with(&[("api.ts", source)]);
    assert_eq!(folder.succeeds("run api.ts --invoke down(10000)"), "10000\n");
    for form in ["", " --component"] {
        folder
            .fails(&format!("run api.ts --lib{form} --stack-size 512K --invoke down(-1)"), "RangeError: Maximum call");
    }
}
