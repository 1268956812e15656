//! Turns a panic into the error for a bug in aotc. `RUST_BACKTRACE` brings back Rust's own report.

use aotc::Error;
use std::panic::{UnwindSafe, catch_unwind, set_hook, take_hook};
use std::sync::OnceLock;

/// The message of the first panic, and its place in aotc's source.
static FIRST: OnceLock<String> = OnceLock::new();

pub fn as_errors<T>(work: impl FnOnce() -> Result<T, Error> + UnwindSafe) -> Result<T, Error> {
    let report = take_hook();
    set_hook(Box::new(move |panic| {
        let place = panic.location().map_or(String::new(), |place| format!("\nnote: it happened at {place}"));
        FIRST.get_or_init(|| format!("{}{place}", panic.payload_as_str().unwrap_or("it panicked")));
        if std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0") && !crate::messages::is_json() {
            report(panic);
        }
    }));
    let result = catch_unwind(work);
    // The library catches the compiler's panics itself, but does not learn their place.
    match (result, FIRST.get()) {
        (Ok(result), None) => result,
        (_, first) => Err(Error::Internal(first.cloned().unwrap_or_default())),
    }
}

#[test]
fn a_panic_on_any_thread_is_a_short_error() {
    let error = as_errors(|| -> Result<(), Error> { std::thread::spawn(|| panic!("no such block")).join().unwrap() });
    let message = error.unwrap_err().to_string();
    assert!(message.contains("a bug in aotc") && message.contains("no such block\nnote: it happened at "), "{message}");
}
