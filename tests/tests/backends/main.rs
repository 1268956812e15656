//! The two backends must agree: low SSA runs natively and under wasmtime, and must leave the same
//! bytes in memory. Wasmtime is the oracle for what each opcode means.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod builder;
mod opcodes;
mod programs;
mod vectors;

use aotc_ir::low::{Module, Op, Type};
use builder::{Builder, DATA_START, MEMORY_BYTES, RESULTS, Suite};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};
use std::sync::Mutex;

fn run_executable(module: &Module) -> Output {
    // A child that another thread starts would hold the file open for writing, and stop it from running.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let executable = aotc_backend_x64::compile(module);
    let _guard = ONE_AT_A_TIME.lock().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("program");
    std::fs::write(&path, executable).unwrap();
    std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
    Command::new(&path).output().unwrap()
}

fn native_memory(module: &Module) -> Vec<u8> {
    let mut module = module.clone();
    let mut entry = Builder::new(&[]).0;
    entry.op(Op::Call(module.entry), &[], Type::Void);
    let write = [1, 1, DATA_START, MEMORY_BYTES, 0, 0, 0].map(|arg| entry.constant(Type::I64, arg.into()));
    entry.op(Op::Syscall, &write, Type::I64);
    module.entry = module.funcs.push(entry.finish("dump"));
    let output = run_executable(&module);
    assert!(output.status.success(), "the executable failed: {}", output.status);
    output.stdout
}

fn wasm_memory(module: &Module) -> Vec<u8> {
    let engine = wasmtime::Engine::default();
    let module = wasmtime::Module::new(&engine, aotc_backend_wasm::compile(module).unwrap()).unwrap();
    let mut store = wasmtime::Store::new(&engine, ());
    let instance = wasmtime::Instance::new(&mut store, &module, &[]).unwrap();
    instance.get_typed_func::<(), ()>(&mut store, "_start").unwrap().call(&mut store, ()).unwrap();
    let memory = instance.get_memory(&mut store, "memory").unwrap();
    memory.data(&store)[DATA_START as usize..][..MEMORY_BYTES as usize].to_vec()
}

fn check(suite: Suite) {
    let (module, names) = suite.finish();
    let (native, wasm) = (native_memory(&module), wasm_memory(&module));
    let checksums = |memory: &[u8]| memory[(RESULTS - DATA_START) as usize..].as_chunks::<8>().0.to_vec();
    let pairs = checksums(&native).into_iter().zip(checksums(&wasm));
    let differing: Vec<_> = names.iter().zip(pairs).filter(|(_, (a, b))| a != b).map(|(name, _)| name).collect();
    assert!(differing.is_empty(), "the backends disagree on {differing:?}");
    assert!(native == wasm, "the backends left different bytes in memory");
    assert!(checksums(&wasm)[..names.len()].iter().all(|sum| *sum != [0; 8]), "a case did not run");
}

#[test]
fn unary_operations() {
    check(opcodes::unary());
}

#[test]
fn binary_operations() {
    check(opcodes::binary());
}

#[test]
fn overflow_checks() {
    check(opcodes::overflow());
}

#[test]
fn copies_and_fills() {
    check(opcodes::block_operations());
}

#[test]
fn vector_operations() {
    check(vectors::suite());
}

/// `AOTC_BACKEND_SEEDS` asks for more rounds.
#[test]
fn generated_programs() {
    let rounds = std::env::var("AOTC_BACKEND_SEEDS").map_or(2, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        check(programs::generate(round * 100..(round + 1) * 100));
    }
}

#[test]
fn native_code_is_reproducible_and_named() {
    let (module, _) = programs::generate(0..10).finish();
    assert!(aotc_backend_x64::compile(&module) == aotc_backend_x64::compile(&module));
    let listing = aotc_backend_x64::disassemble(&module);
    assert!(listing.contains("\nseed 7:\n") && listing.contains("; seed 7\n") && !listing.contains("(bad)"));
}

#[test]
fn native_stack_overflow_hits_the_guard() {
    let (mut module, _) = Suite::new().finish();
    let mut endless = Builder::new(&[]).0;
    endless.op(Op::Call(module.funcs.next_key()), &[], Type::Void);
    let one = endless.i32(1);
    endless.observe(one);
    module.entry = module.funcs.push(endless.finish("endless"));
    const SIGSEGV: i32 = 11;
    assert_eq!(run_executable(&module).status.signal(), Some(SIGSEGV));
}
