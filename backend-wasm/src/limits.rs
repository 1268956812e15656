//! What wasmtime and V8 accept of one function. The specification itself has no such limits.

use crate::Error;
use crate::encode::Encoded;
use aotc_ir::low::Func;

const MAX_BYTES: usize = 7_654_321;
const MAX_LOCALS: usize = 50_000;
/// Of a `br_table`. Only the switch that resumes a generator or an async function can be so long.
const MAX_TARGETS: usize = 65_520;

pub fn check(func: &Func, encoded: &Encoded) -> Result<(), Error> {
    let targets = func.body.blocks.values().map(|block| block.term.edges.len()).max().unwrap_or(0);
    let measures = [
        (encoded.bytes.len(), MAX_BYTES, "bytes of code"),
        (encoded.locals as usize, MAX_LOCALS, "locals"),
        (targets, MAX_TARGETS, "places to resume at"),
    ];
    let Some((count, limit, unit)) = measures.into_iter().find(|(count, limit, _)| count > limit) else {
        return Ok(());
    };
    let name = if func.name.is_empty() { "a function".into() } else { format!("the function `{}`", func.name) };
    Err(Error(format!(
        "{name} needs {count} {unit}, and engines accept {limit}\nhelp: split it, or use `--target x86_64`"
    )))
}

#[test]
fn a_function_past_a_limit_is_named() {
    let func = Func { name: "f".into(), result: aotc_ir::low::Type::Void, body: Default::default() };
    let of_size = |bytes| check(&func, &Encoded { bytes: vec![0; bytes], hints: Vec::new(), locals: 0 });
    assert_eq!(of_size(MAX_BYTES), Ok(()));
    assert!(of_size(MAX_BYTES + 1).is_err_and(|error| error.0.contains("`f` needs 7654322 bytes of code")));
}
