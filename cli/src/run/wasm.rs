//! Runs a WASI command in the embedded wasmtime.

use super::sandbox::{Execution, Sandbox, cannot_run};
use super::{Outcome, RunOptions, Stats, Status, invoke};
use crate::Error;
use aotc_layout::vm;
use std::io::Write;
use wasmtime::{InstancePre, Linker, Store};
use wasmtime_wasi::I32Exit;
use wasmtime_wasi::p1::WasiP1Ctx;

pub const WASI: &str = "wasi_snapshot_preview1";
const PLAIN_CALLS_ONLY: &str =
    "with `--stats`, or in a module that has no world, the function must take and return nothing";

pub struct Host {
    pub wasi: WasiP1Ctx,
    pub execution: Execution,
}

pub struct Module {
    sandbox: Sandbox,
    linked: InstancePre<Host>,
}

/// How a run ended, and what it had printed but not yet written.
type Ending = (Status, Option<Stats>, Vec<u8>);

pub fn linker(sandbox: &Sandbox) -> wasmtime::Result<Linker<Host>> {
    let mut linker = Linker::new(&sandbox.engine);
    wasmtime_wasi::p1::add_to_linker_sync(&mut linker, |host: &mut Host| &mut host.wasi)?;
    // Wasmtime's own refuses a status from 126 up. This one acts as a native process does.
    let exit = |status: i32| -> wasmtime::Result<()> { Err(I32Exit(status & 0xff).into()) };
    linker.allow_shadowing(true).func_wrap(WASI, "proc_exit", exit)?;
    #[cfg(unix)]
    super::stdio::add_to_linker(&mut linker)?;
    Ok(linker)
}

impl Module {
    pub fn new(bytes: &[u8], stack_bytes: u32, how: &RunOptions) -> Result<Module, Error> {
        let sandbox = Sandbox::new(stack_bytes, how)?;
        let link = || linker(&sandbox)?.instantiate_pre(&wasmtime::Module::from_binary(&sandbox.engine, bytes)?);
        Ok(Module { linked: link().map_err(cannot_run)?, sandbox })
    }

    pub fn run(&self, how: &RunOptions) -> Result<Outcome, Error> {
        let (execution, linked) = (self.sandbox.execution(how), self.linked.clone());
        let ending = self.sandbox.supervise(&execution, move |execution| run_here(&linked, execution))?;
        let (status, stats, unwritten) = ending.unwrap_or((Status::TimedOut, None, Vec::new()));
        let mut stdout: Vec<u8> = execution.stdout.contents().into();
        if how.capture {
            stdout.extend(unwritten);
        } else if !unwritten.is_empty() {
            _ = std::io::stdout().write_all(&unwritten).and_then(|()| std::io::stdout().flush());
        }
        Ok(Outcome { status, stdout, stderr: execution.stderr.contents().into(), stats })
    }
}

fn run_here(linked: &InstancePre<Host>, execution: &Execution) -> Result<Ending, Error> {
    let host = Host { wasi: execution.wasi()?.build_p1(), execution: execution.clone() };
    let mut store = Store::new(linked.module().engine(), host);
    execution.limit(&mut store, |host| &mut host.execution)?;
    let instance = match linked.instantiate(&mut store) {
        Err(_) if execution.lacked_memory() => return Ok((Status::OutOfMemory, None, Vec::new())),
        instance => instance.map_err(cannot_run)?,
    };
    let name = execution.how.invoke.as_deref().map(|call| call.trim().trim_end_matches("()"));
    let start =
        instance.get_typed_func::<(), ()>(&mut store, name.unwrap_or("_start")).map_err(|error| match name {
            Some(name) => Error::Request(format!("cannot invoke `{name}`: {error:#}\nnote: {PLAIN_CALLS_ONLY}")),
            None if linked.module().get_export("aotc_error").is_some() => Error::Request(invoke::NO_COMMAND.into()),
            None => cannot_run(error),
        })?;
    let reports = linked.module().imports().any(|import| import.name() == "fd_write");
    let ended = start.call(&mut store, ());
    let status = ended.map_or_else(|error| invoke::status(execution, &error, reports), |()| Status::Exited(0));
    let memory = instance.get_memory(&mut store, "memory").map_or(&[][..], |memory| memory.data(&store));
    Ok(match status {
        Status::Exited(_) => {
            let fuel = execution.fuel_used(&store).filter(|_| execution.how.stats);
            (status, fuel.and_then(|fuel| stats(memory, fuel)), Vec::new())
        }
        _ => (status, None, unwritten_output(memory).unwrap_or_default().to_vec()),
    })
}

fn read<const N: usize>(memory: &[u8], address: u32) -> Option<[u8; N]> {
    memory.get(address as usize..)?.first_chunk().copied()
}

fn unwritten_output(memory: &[u8]) -> Option<&[u8]> {
    let word = |address| read(memory, address).map(u32::from_le_bytes);
    let bytes = memory.get(word(vm::OUTPUT_BUFFER)? as usize..)?.get(..word(vm::OUTPUT_LENGTH)? as usize)?;
    (word(vm::OUTPUT_DESCRIPTOR)? == 1).then_some(bytes)
}

fn stats(memory: &[u8], fuel: u64) -> Option<Stats> {
    let counter = |address| read(memory, address).map(u64::from_le_bytes);
    Some(Stats {
        allocated_bytes: counter(vm::ALLOCATED_BYTES)?,
        collections: counter(vm::COLLECTIONS)?,
        side_exits: counter(vm::SIDE_EXITS)?,
        peak_memory_bytes: memory.len() as u64,
        fuel: Some(fuel),
    })
}
