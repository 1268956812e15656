//! Calls the library from Rust, through wasmtime.
//!
//! ```text
//! aotc build --lib --component api.ts && cargo run --release --example host api.wasm
//! ```

use wasmtime::component::{Component, Linker, bindgen};
use wasmtime::{Engine, Store};

// The world is what `aotc build --lib api.ts --emit wit` prints. The path starts at this example's package.
bindgen!({ path: "../examples/library/api.wit" });

fn main() -> wasmtime::Result<()> {
    let path = std::env::args().nth(1).unwrap_or("api.wasm".into());
    let engine = Engine::default();
    let mut store = Store::new(&engine, ());
    // The library imports nothing, so the linker stays empty.
    let api = Api::instantiate(&mut store, &Component::from_file(&engine, path)?, &Linker::new(&engine))?;

    println!("{}", api.call_greet(&mut store, "Ada")?);
    println!("{}", api.call_percent_off(&mut store, 1999.0, 25.0)?);
    println!("{}", api.call_checksum(&mut store, b"Wikipedia")?);
    let lines = [
        Line { name: "tea".into(), unit_cents: 450, quantity: 2 },
        Line { name: "crème".into(), unit_cents: 300, quantity: 1 },
    ];
    for (shipping, coupon) in [(Shipping::Standard, None), (Shipping::Express, Some("WELCOME"))] {
        let quote = api.call_quote(&mut store, &lines, shipping, coupon)?;
        println!("{}: {} for {}", quote.number, quote.total_cents, quote.summary);
    }
    Ok(())
}
