//! What Wasm may see and use while it runs: only the folders and variables that it is granted, within its limits.

use super::{RunOptions, Status};
use crate::Error;
use std::path::{Component, Path};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use wasmtime::{Config, Engine, ResourceLimiter, Store, Strategy, Trap, UpdateDeadline, WasmBacktrace};
use wasmtime_wasi::p2::pipe::{MemoryInputPipe, MemoryOutputPipe};
use wasmtime_wasi::{FsPerms, I32Exit, WasiCtxBuilder};

/// For the host functions that the deepest Wasm frame may call.
const HOST_STACK_BYTES: usize = 2 << 20;
/// The baseline compiler keeps every local on the stack, so its frames exceed the program's estimate.
const BASELINE_STACK_FACTOR: usize = 4;
/// How long a program that is late has to notice, before it is left behind.
const GRACE: Duration = Duration::from_millis(500);
/// The status with which the runtime ends a program that it has no memory for.
const RUNTIME_FAILURE: i32 = 70;

/// An engine that is set up for one way of running.
#[derive(Clone)]
pub struct Sandbox {
    pub engine: Engine,
    thread_stack_bytes: usize,
    counts_fuel: bool,
}

/// One run in it.
#[derive(Clone)]
pub struct Execution {
    pub how: RunOptions,
    /// They stay empty unless output is captured.
    pub stdout: MemoryOutputPipe,
    pub stderr: MemoryOutputPipe,
    counts_fuel: bool,
    is_late: Arc<AtomicBool>,
    lacked_memory: Arc<AtomicBool>,
}

pub fn cannot_run(error: impl std::fmt::Display) -> Error {
    Error::Request(format!("cannot run the Wasm module: {error:#}"))
}

impl Sandbox {
    pub fn new(stack_bytes: u32, how: &RunOptions) -> Result<Sandbox, Error> {
        let stack_bytes = stack_bytes as usize * if how.quick_start { BASELINE_STACK_FACTOR } else { 1 };
        let (thread_stack_bytes, counts_fuel) = (stack_bytes + HOST_STACK_BYTES, how.stats || how.fuel.is_some());
        let mut config = Config::new();
        config
            .strategy(if how.quick_start { Strategy::Winch } else { Strategy::Cranelift })
            .max_wasm_stack(stack_bytes)
            .async_stack_size(thread_stack_bytes)
            .wasm_branch_hinting(true)
            .consume_fuel(counts_fuel)
            .epoch_interruption(how.timeout.is_some());
        Ok(Sandbox { engine: Engine::new(&config).map_err(cannot_run)?, thread_stack_bytes, counts_fuel })
    }

    pub fn execution(&self, how: &RunOptions) -> Execution {
        let [stdout, stderr] = [(); 2].map(|()| MemoryOutputPipe::new(usize::MAX));
        let (is_late, lacked_memory) = Default::default();
        Execution { how: how.clone(), stdout, stderr, counts_fuel: self.counts_fuel, is_late, lacked_memory }
    }

    /// Does `work` on a thread with enough stack, and interrupts it when its time is up. That cannot reach a program
    /// that is asleep or waiting for input. This then gives nothing, and the thread ends when it wakes.
    pub fn supervise<T: Send + 'static>(
        &self,
        execution: &Execution,
        work: impl FnOnce(&Execution) -> Result<T, Error> + Send + 'static,
    ) -> Result<Option<T>, Error> {
        let (working, finished) = mpsc::channel::<()>();
        let own = execution.clone();
        let thread = std::thread::Builder::new().stack_size(self.thread_stack_bytes).spawn(move || {
            let _working = working;
            work(&own)
        });
        let thread = thread.map_err(cannot_run)?;
        let outlasts = |limit| finished.recv_timeout(limit) == Err(RecvTimeoutError::Timeout);
        if execution.how.timeout.is_some_and(outlasts) {
            execution.is_late.store(true, Ordering::SeqCst);
            self.engine.increment_epoch();
            if outlasts(GRACE) {
                return Ok(None);
            }
        }
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(Some)
    }
}

/// The name under which a folder appears at its own path. WASI has no working folder, so the name starts with ours and
/// `/./`, which the runtime takes to mark it.
fn name_in_place(folder: &Path) -> std::io::Result<String> {
    let working = std::env::current_dir()?;
    let depth = working.components().filter(|part| matches!(part, Component::Normal(_))).count();
    let ups = if folder.is_absolute() { depth } else { 0 };
    Ok(format!("{}/./{}{}", working.display(), "../".repeat(ups), folder.display()))
}

impl Execution {
    pub fn wasi(&self) -> Result<WasiCtxBuilder, Error> {
        let how = &self.how;
        let mut wasi = WasiCtxBuilder::new();
        wasi.arg("program").args(&how.args).envs(&how.variables).allow_blocking_current_thread(true);
        if how.capture {
            wasi.stdin(MemoryInputPipe::new(how.input.clone())).stdout(self.stdout.clone()).stderr(self.stderr.clone());
        } else {
            wasi.inherit_stdio();
        }
        for grant in &how.folders {
            let refused = |cause: &dyn std::fmt::Display| Error::file("open the folder", &grant.folder, cause);
            let name = grant.seen_as.clone().map_or_else(|| name_in_place(&grant.folder), Ok);
            let name = name.map_err(|error| refused(&error))?;
            wasi.preopened_dir(&grant.folder, name, FsPerms::ReadWrite).map_err(|error| refused(&error))?;
        }
        Ok(wasi)
    }

    /// Applies the limits. `execution` finds a clone of this one in the store's data.
    pub fn limit<T: 'static>(
        &self,
        store: &mut Store<T>,
        execution: fn(&mut T) -> &mut Execution,
    ) -> Result<(), Error> {
        store.limiter(move |data| execution(data));
        if self.counts_fuel {
            store.set_fuel(self.how.fuel.unwrap_or(u64::MAX)).map_err(cannot_run)?;
        }
        // The epoch belongs to the engine, so another run of this module may be the one that is late.
        let is_late = self.is_late.clone();
        // The first check comes at once, since the time may be up already.
        store.set_epoch_deadline(0);
        store.epoch_deadline_callback(move |_| {
            Ok(if is_late.load(Ordering::SeqCst) { UpdateDeadline::Interrupt } else { UpdateDeadline::Continue(1) })
        });
        Ok(())
    }

    pub fn fuel_used<T>(&self, store: &Store<T>) -> Option<u64> {
        store.get_fuel().ok().map(|left| self.how.fuel.unwrap_or(u64::MAX) - left)
    }

    pub fn lacked_memory(&self) -> bool {
        self.lacked_memory.load(Ordering::SeqCst)
    }

    /// How a program ended, given the error that ended it.
    pub fn status(&self, error: &wasmtime::Error) -> Status {
        match (error.downcast_ref(), error.downcast_ref()) {
            (Some(Trap::Interrupt), _) => Status::TimedOut,
            (Some(Trap::OutOfFuel), _) => Status::OutOfFuel,
            (_, None | Some(&I32Exit(RUNTIME_FAILURE))) if self.lacked_memory() => Status::OutOfMemory,
            (_, Some(&I32Exit(code))) => Status::Exited(code),
            _ => Status::Crashed(describe_trap(error)),
        }
    }
}

/// A refusal is no trap, so that the program can write out what it has printed, or catch a `RangeError`.
impl ResourceLimiter for Execution {
    fn memory_growing(&mut self, _: usize, wanted: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        let fits = self.how.max_memory_bytes.is_none_or(|limit| wanted as u64 <= limit);
        self.lacked_memory.fetch_or(!fits, Ordering::SeqCst);
        Ok(fits)
    }

    fn table_growing(&mut self, _: usize, wanted: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        Ok(self.how.max_memory_bytes.is_none_or(|limit| wanted as u64 <= limit / size_of::<usize>() as u64))
    }
}

/// The cause first, then the functions that were running.
fn describe_trap(error: &wasmtime::Error) -> String {
    let frames = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
    let names = frames.iter().map(|frame| format!("\n    at {}", frame.func_name().unwrap_or("<unnamed>")));
    error.root_cause().to_string() + &names.collect::<String>()
}
