//! Runs each file in `tests/ir` through the passes that its `; pass: NAME` lines name, in order, and holds the
//! printed result to its `; check:` and `; check-not:` lines. The IR is verified before and after each pass.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use aotc_ir::high::Program;
use aotc_ir::{text, verify};
use libtest_mimic::{Arguments, Failed, Trial};

fn verify_all(program: &Program, when: &str) -> Result<(), Failed> {
    let verified = program.funcs.values().try_for_each(verify::high);
    verified.map_err(|fault| format!("{when}: {fault}\n\n{}", text::high_program(program)).into())
}

fn check(path: &Path) -> Result<(), Failed> {
    let test = fs::read_to_string(path)?;
    let passes: Vec<&str> = test.lines().filter_map(|line| line.strip_prefix("; pass:")).map(str::trim).collect();
    if passes.is_empty() {
        return Err("no `; pass:` line".into());
    }
    let mut program = text::parse_high(&test)?;
    verify_all(&program, "as written")?;
    for pass in passes {
        aotc_midend::run_pass(&mut program, pass)?;
        verify_all(&program, &format!("after {pass}"))?;
    }
    let output = text::high_program(&program);
    aotc_tests::check_lines(&test, &output).map_err(|fault| format!("{fault} in:\n\n{output}").into())
}

fn main() -> anyhow::Result<ExitCode> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("ir");
    let mut trials = Vec::new();
    for path in aotc_tests::files_with_extension(&root, "ir")? {
        let name = path.strip_prefix(&root)?.with_extension("").display().to_string();
        trials.push(Trial::test(name, move || check(&path)));
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}
