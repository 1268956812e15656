//! Drives the frontend, the midend and a backend.

use crate::output::Output;
use crate::{Emit, Error, Options, SizeReport, Target, interface};
use aotc_ir::high::Program;
use aotc_ir::low::Boundary;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The parser and the walks over its tree recurse as deep as the source is nested.
const COMPILER_STACK_BYTES: usize = 512 << 20;

/// Compiles the program that starts in `entry`. The same input gives the same bytes.
pub fn build(entry: &Path, options: &Options) -> Result<Vec<u8>, Error> {
    with_program(entry, options, |program| binary(program, options))
}

/// Compiles the program to text. A form that belongs to one target overrides `options.target`.
pub fn emit(entry: &Path, options: &Options, form: Emit) -> Result<String, Error> {
    with_program(entry, options, |program| text(entry, program, options, form))
}

/// Like [`build`], but replaces the file `output`, all at once and only on success. It refuses to
/// replace any file that the build reads. `-` is standard output.
///
/// Gives the files that it read, of which a build script can tell Cargo.
pub fn build_file(entry: &Path, output: &Path, options: &Options) -> Result<Vec<PathBuf>, Error> {
    with_inputs(entry, options, |program, inputs| {
        Output::new(output, &inputs)?.write(&binary(program, options)?, options.target == Target::X86_64)?;
        Ok(inputs)
    })
}

/// Like [`build_file`], and says where the bytes went.
pub fn build_file_with_report(entry: &Path, output: &Path, options: &Options) -> Result<SizeReport, Error> {
    with_inputs(entry, options, |program, inputs| {
        let output = Output::new(output, &inputs)?;
        let (mut inventory, boundary) = (aotc_midend::Inventory::default(), program.boundary.clone());
        let module = aotc_midend::compile_with_inventory(program, &options.for_midend(), Some(&mut inventory))?;
        let bytes = encode(&module, &boundary, options)?;
        let code = match options.target {
            Target::Wasm => {
                aotc_backend_wasm::function_sizes(&module).map_err(|error| Error::Request(error.to_string()))?
            }
            Target::X86_64 => aotc_backend_x64::function_sizes(&module),
        };
        output.write(&bytes, options.target == Target::X86_64)?;
        Ok(SizeReport::new(inventory, &code, bytes.len()))
    })
}

/// Like [`emit`], but writes a file as [`build_file`] does.
pub fn emit_file(entry: &Path, output: &Path, options: &Options, form: Emit) -> Result<(), Error> {
    with_inputs(entry, options, |program, inputs| {
        Output::new(output, &inputs)?.write(text(entry, program, options, form)?.as_bytes(), false)
    })
}

/// Runs the frontend and then `finish`, on threads with large stacks.
pub(crate) fn with_program<T: Send>(
    entry: &Path,
    options: &Options,
    finish: impl FnOnce(Program) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    with_inputs(entry, options, |program, _| finish(program))
}

/// As [`with_program`], and `finish` also gets every file that was read.
pub(crate) fn with_inputs<T: Send>(
    entry: &Path,
    options: &Options,
    finish: impl FnOnce(Program, Vec<PathBuf>) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    static POOL: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> =
        LazyLock::new(|| ThreadPoolBuilder::new().stack_size(COMPILER_STACK_BYTES).build());

    check_pass_names(&options.disabled_passes)?;
    crate::stack::check(options.machine_stack_bytes)?;
    let pool =
        POOL.as_ref().map_err(|error| Error::Request(format!("cannot start the compiler's threads: {error}")))?;
    let compile = || {
        options.begin(Some("reading"));
        let frontend = options.for_frontend();
        let aotc_bindings::Bindings { glue, boundary } = interface::bind(entry, options, &frontend)?;
        let frontend = aotc_frontend::Options { glue, ..frontend };
        let program = Program { boundary, ..aotc_frontend::compile(entry, &frontend).map_err(Error::Source)? };
        options.profile.iter().filter_map(|profile| profile.file.as_ref()).for_each(|file| frontend.inputs.add(file));
        if let Some((profile, warn)) = options.profile.as_ref().zip(options.on_warning) {
            profile.warning(entry, &program).iter().for_each(warn);
        }
        options.begin(Some("analysing"));
        finish(program, frontend.inputs.paths())
    };
    let result = catch_unwind(AssertUnwindSafe(|| pool.install(compile)));
    options.begin(None);
    result.unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error::Internal(message.unwrap_or("the compiler panicked").into()))
    })
}

fn check_pass_names(names: &[String]) -> Result<(), Error> {
    names.iter().try_for_each(|name| {
        let known = crate::optional_passes();
        if known.contains(&name.as_str()) {
            return Ok(());
        }
        Err(Error::Request(format!("no optional pass is named `{name}`\nnote: the passes are {}", known.join(", "))))
    })
}

fn binary(program: Program, options: &Options) -> Result<Vec<u8>, Error> {
    let boundary = program.boundary.clone();
    encode(&aotc_midend::compile(program, &options.for_midend())?, &boundary, options)
}

fn encode(module: &aotc_ir::low::Module, boundary: &Boundary, options: &Options) -> Result<Vec<u8>, Error> {
    options.begin(Some("generating code"));
    match options.target {
        Target::Wasm => {
            let module = aotc_backend_wasm::compile(module).map_err(|error| Error::Request(error.to_string()))?;
            interface::package(module, boundary, options)
        }
        Target::X86_64 => Ok(aotc_backend_x64::compile(module)),
    }
}

fn text(entry: &Path, program: Program, options: &Options, form: Emit) -> Result<String, Error> {
    let options = Options { target: form.target().unwrap_or(options.target), ..options.clone() };
    interface::check_target(&options, options.target)?;
    Ok(match form {
        Emit::HighIr => aotc_midend::high_ir(program, &options.for_midend())?,
        Emit::LowIr => aotc_ir::text::low_module(&aotc_midend::compile(program, &options.for_midend())?),
        Emit::Wat => aotc_backend_wasm::to_text(&binary(program, &Options { component: false, ..options })?),
        Emit::Wit => interface::to_wit(entry, &options)?,
        Emit::Asm => aotc_backend_x64::disassemble(&aotc_midend::compile(program, &options.for_midend())?),
    })
}
