//! Runs a WASI command in the embedded wasmtime, with no files and no environment but `TZ`.

use super::{Outcome, RunOptions, Stats, Status, with_watchdog};
use crate::Error;
use aotc_layout::vm;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wasmtime::{Config, Engine, InstancePre, Linker, Store, Strategy, Trap, UpdateDeadline, WasmBacktrace};
use wasmtime_wasi::p1::WasiP1Ctx;
use wasmtime_wasi::p2::pipe::{MemoryInputPipe, MemoryOutputPipe};
use wasmtime_wasi::{I32Exit, WasiCtxBuilder};

/// For the host functions that the deepest Wasm frame may call.
const HOST_STACK_BYTES: usize = 2 << 20;
/// The baseline compiler keeps every local on the stack, so its frames exceed the program's estimate.
const BASELINE_STACK_FACTOR: usize = 4;

pub struct Module {
    linked: InstancePre<WasiP1Ctx>,
    thread_stack_bytes: usize,
    counts_fuel: bool,
}

fn cannot_run(error: impl std::fmt::Display) -> Error {
    Error::Request(format!("cannot run the Wasm module: {error:#}"))
}

impl Module {
    pub fn new(bytes: &[u8], stack_bytes: u32, how: &RunOptions) -> Result<Module, Error> {
        let stack_bytes = stack_bytes as usize * if how.quick_start { BASELINE_STACK_FACTOR } else { 1 };
        let thread_stack_bytes = stack_bytes + HOST_STACK_BYTES;
        let mut config = Config::new();
        config
            .strategy(if how.quick_start { Strategy::Winch } else { Strategy::Cranelift })
            .max_wasm_stack(stack_bytes)
            .async_stack_size(thread_stack_bytes)
            .wasm_branch_hinting(true)
            .consume_fuel(how.stats)
            .epoch_interruption(how.timeout.is_some());
        let link = || -> wasmtime::Result<_> {
            let engine = Engine::new(&config)?;
            let mut linker = Linker::new(&engine);
            wasmtime_wasi::p1::add_to_linker_sync(&mut linker, |wasi| wasi)?;
            // Wasmtime's own refuses a status from 126 up. This one acts as a native process does.
            let exit = |status: i32| -> wasmtime::Result<()> { Err(I32Exit(status & 0xff).into()) };
            linker.allow_shadowing(true).func_wrap("wasi_snapshot_preview1", "proc_exit", exit)?;
            linker.instantiate_pre(&wasmtime::Module::from_binary(&engine, bytes)?)
        };
        Ok(Module { linked: link().map_err(cannot_run)?, thread_stack_bytes, counts_fuel: how.stats })
    }

    pub fn run(&self, how: &RunOptions) -> Result<Outcome, Error> {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(self.thread_stack_bytes);
            let running = thread.spawn_scoped(scope, || self.run_here(how)).map_err(cannot_run)?;
            running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(cannot_run)
        })
    }

    fn run_here(&self, how: &RunOptions) -> wasmtime::Result<Outcome> {
        let [stdout, stderr] = [(); 2].map(|()| MemoryOutputPipe::new(usize::MAX));
        let mut wasi = WasiCtxBuilder::new();
        wasi.arg("program").args(&how.args).envs(how.variables().as_slice()).allow_blocking_current_thread(true);
        if how.capture {
            wasi.stdin(MemoryInputPipe::new(how.input.clone())).stdout(stdout.clone()).stderr(stderr.clone());
        } else {
            wasi.inherit_stdio();
        }
        let engine = self.linked.module().engine();
        let mut store = Store::new(engine, wasi.build_p1());
        if self.counts_fuel {
            store.set_fuel(u64::MAX)?;
        }

        // The epoch belongs to the engine, so another run of this module may be the one that is late.
        let is_late = Arc::new(AtomicBool::new(false));
        store.set_epoch_deadline(1);
        store.epoch_deadline_callback({
            let is_late = is_late.clone();
            move |_| {
                Ok(if is_late.load(Ordering::SeqCst) { UpdateDeadline::Interrupt } else { UpdateDeadline::Continue(1) })
            }
        });
        let interrupt = || {
            is_late.store(true, Ordering::SeqCst);
            engine.increment_epoch();
        };

        let instance = self.linked.instantiate(&mut store)?;
        let start = instance.get_typed_func::<(), ()>(&mut store, "_start")?;
        let status = match with_watchdog(how.timeout, interrupt, || start.call(&mut store, ())).0 {
            Ok(()) => Status::Exited(0),
            Err(error) if error.downcast_ref() == Some(&Trap::Interrupt) => Status::TimedOut,
            Err(error) => match error.downcast_ref() {
                Some(&I32Exit(code)) => Status::Exited(code),
                None => Status::Crashed(describe_trap(&error)),
            },
        };

        let memory = instance.get_memory(&mut store, "memory").filter(|_| matches!(status, Status::Exited(_)));
        let stats =
            memory.zip(store.get_fuel().ok()).and_then(|(memory, fuel)| stats(memory.data(&store), u64::MAX - fuel));
        Ok(Outcome { status, stdout: stdout.contents().into(), stderr: stderr.contents().into(), stats })
    }
}

/// The cause first, then the functions that were running.
fn describe_trap(error: &wasmtime::Error) -> String {
    let frames = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
    let names = frames.iter().map(|frame| format!("\n    at {}", frame.func_name().unwrap_or("<unnamed>")));
    error.root_cause().to_string() + &names.collect::<String>()
}

fn stats(memory: &[u8], fuel: u64) -> Option<Stats> {
    let counter = |address: u32| Some(u64::from_le_bytes(*memory.get(address as usize..)?.first_chunk()?));
    Some(Stats {
        allocated_bytes: counter(vm::ALLOCATED_BYTES)?,
        collections: counter(vm::COLLECTIONS)?,
        side_exits: counter(vm::SIDE_EXITS)?,
        peak_memory_bytes: memory.len() as u64,
        fuel: Some(fuel),
    })
}
