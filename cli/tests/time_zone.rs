//! Local time follows `TZ`. The expected times are Node's for Europe/Berlin.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::path::Path;
use std::process::Command;

/// Winter, summer, a skipped time and a repeated one.
const PROGRAM: &str = "for (const [month, day] of [[0, 1], [6, 1], [2, 31], [9, 27]]) {
  const date = new Date(2024, month, day, 2, 30);
  console.log(date.toISOString(), date.getHours(), date.getTimezoneOffset());
}";
const BERLIN: &str = "2024-01-01T01:30:00.000Z 2 -60
2024-07-01T00:30:00.000Z 2 -120
2024-03-31T01:30:00.000Z 3 -120
2024-10-27T00:30:00.000Z 2 -120
";

fn run(target: &str, zone: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("main.js");
    std::fs::write(&program, PROGRAM).unwrap();
    let mut aotc = Command::new(env!("CARGO_BIN_EXE_aotc"));
    let output =
        aotc.arg("run").arg(program).args(["-O0", "--env", "TZ", "--target", target]).env("TZ", zone).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_posix_rule_works_on_both_targets() {
    for target in ["wasm", "x86_64"] {
        assert_eq!(run(target, "CET-1CEST,M3.5.0,M10.5.0/3"), BERLIN);
    }
}

#[test]
fn a_name_is_looked_up_natively_and_otherwise_means_utc() {
    let utc = run("x86_64", "No/Such_Zone");
    assert!(utc.starts_with("2024-01-01T02:30:00.000Z 2 0\n"));
    assert_eq!(run("wasm", "Europe/Berlin"), utc);
    let is_installed = Path::new("/usr/share/zoneinfo/Europe/Berlin").exists();
    assert_eq!(run("x86_64", "Europe/Berlin"), if is_installed { BERLIN } else { &utc });
}
