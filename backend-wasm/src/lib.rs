//! Writes a linked program as one module, in plain WebAssembly 2.0.
//!
//! Each function takes four steps: `stack` turns blocks into stack code, `locals` gives a local to
//! each value that needs one, `flow` and `reducible` leave SSA for a graph whose loops have one entry,
//! and `structure` nests that graph into `block`, `loop` and `if`.

mod encode;
mod flow;
mod indices;
mod limits;
mod locals;
mod reducible;
mod sections;
mod stack;
mod structure;
#[cfg(test)]
mod tests;
mod vector;

use aotc_ir::{Cfg, low};
use rayon::prelude::*;
use wasmparser::{Parser, ValidPayload, Validator, WasmFeatures};

/// The module exceeds a limit of WebAssembly, or is not a valid program for this target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "cannot write the Wasm module: {}", self.0)
    }
}

impl std::error::Error for Error {}

/// Returns a validated module, which also exports `memory`.
pub fn compile(module: &low::Module) -> Result<Vec<u8>, Error> {
    let indices = indices::Indices::new(module)?;
    let functions: Vec<_> = indices.order.par_iter().map(|&id| compile_func(&module.funcs[id], &indices)).collect();
    indices.order.iter().zip(&functions).try_for_each(|(&id, encoded)| limits::check(&module.funcs[id], encoded))?;
    let wasm = sections::write(module, &indices, &functions);
    validate(&wasm).map_err(|error| Error(error.to_string()))?;
    Ok(wasm)
}

/// The bytes of code that each function takes.
pub fn function_sizes(module: &low::Module) -> Result<Vec<usize>, Error> {
    let indices = indices::Indices::new(module)?;
    Ok(module.funcs.values().as_slice().par_iter().map(|func| compile_func(func, &indices).bytes.len()).collect())
}

/// The text format of a module, or a comment that says why it has none.
pub fn to_text(wasm: &[u8]) -> String {
    wasmprinter::print_bytes(wasm).unwrap_or_else(|error| format!(";; not a Wasm module: {error}\n"))
}

fn compile_func(func: &low::Func, indices: &indices::Indices) -> encode::Encoded {
    let mut body = func.body.clone();
    flow::duplicate_returns(&mut body);
    let cfg = Cfg::new(&body);
    let code = stack::schedule(&body, &cfg);
    let mut locals = locals::Locals::allocate(&body, &cfg, &code);
    let mut flow = flow::Flow::new(body, &cfg, code, &locals);
    reducible::run(&mut flow, &cfg, &mut locals);
    let mut encoder = encode::Encoder::new(&flow.body, &locals, indices);
    structure::emit(&flow, &mut encoder);
    encoder.finish(func.result)
}

fn validate(wasm: &[u8]) -> wasmparser::Result<()> {
    let mut validator = Validator::new_with_features(WasmFeatures::WASM2);
    let mut functions = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        if let ValidPayload::Func(func, body) = validator.payload(&payload?)? {
            functions.push((func, body));
        }
    }
    let check =
        |(func, body): (wasmparser::FuncToValidate<_>, _)| func.into_validator(Default::default()).validate(&body);
    functions.into_par_iter().map(check).find_first(Result::is_err).unwrap_or(Ok(()))
}
