//! Turns low SSA into a static x86-64 Linux executable.
//!
//! Each function goes alone through `order`, `select`, regalloc2 and `emit`. Then `link` joins the
//! code and `elf` wraps it. The processor must have x86-64-v2.
//!
//! An `i32` address is a real address, so the low 4 GiB belong to the program. Code, tables and
//! the machine stack lie above them.

mod abi;
mod assembler;
mod disassemble;
mod elf;
mod emit;
mod link;
mod machine;
mod order;
mod routines;
mod select;
mod vector;
mod x86;

use aotc_ir::low::Module;

/// The bytes of the executable.
pub fn compile(module: &Module) -> Vec<u8> {
    let mut image = link::link(module);
    if module.funcs.values().all(|func| func.name.is_empty()) {
        image.symbols.clear();
    }
    elf::write(module, &image)
}

/// The bytes of code that each function takes.
pub fn function_sizes(module: &Module) -> Vec<usize> {
    link::link(module).symbols[1..][..module.funcs.len()].iter().map(|symbol| symbol.size).collect()
}

/// The code of the executable, in Intel syntax.
pub fn disassemble(module: &Module) -> String {
    disassemble::listing(&link::link(module))
}
