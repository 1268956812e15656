//! Lowers each file that is named and verifies the result. With `--print`, it also shows the program's own
//! functions. `--script` and `--module` say how to read the files.

use aotc_frontend::{Options, SourceType, compile};
use aotc_ir::{text, verify};
use std::process::ExitCode;
use std::time::Instant;

fn main() -> ExitCode {
    let (flags, files): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|it| it.starts_with("--"));
    let has = |wanted: &str| flags.iter().any(|flag| flag == wanted);
    let source_type = has("--script").then_some(SourceType::Script).or(has("--module").then_some(SourceType::Module));
    let mut status = ExitCode::SUCCESS;
    for file in files {
        let start = Instant::now();
        let program = match compile(file.as_ref(), &Options { source_type, ..Options::default() }) {
            Ok(program) => program,
            Err(errors) => {
                errors.iter().for_each(|error| eprintln!("{error}"));
                status = ExitCode::FAILURE;
                continue;
            }
        };
        let size: usize = program.funcs.values().map(|func| func.body.size()).sum();
        println!("{file}: {} functions, {size} instructions, {:.0?}", program.funcs.len(), start.elapsed());
        for func in program.funcs.values() {
            if !func.is_builtin && has("--print") {
                println!("{}", text::high_func(&program, func));
            }
            if let Err(error) = verify::high(func).and(verify::high_catches(&program, func)) {
                eprintln!("{}: {error}", program.strings.text(func.name));
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
