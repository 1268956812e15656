//! Runs a component in the embedded wasmtime: a WASI 0.2 command, or one call of an export.

use super::sandbox::{Execution, Sandbox, cannot_run};
use super::{Outcome, RunOptions, Status, invoke};
use crate::Error;
use std::io::Write;
use wasmtime::Store;
use wasmtime::component::{InstancePre, Linker, ResourceTable, Val};
use wasmtime_wasi::{WasiCtx, WasiCtxView, WasiView};

struct Host {
    wasi: WasiCtx,
    table: ResourceTable,
    execution: Execution,
}

impl WasiView for Host {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        WasiCtxView { ctx: &mut self.wasi, table: &mut self.table }
    }
}

pub struct Component {
    sandbox: Sandbox,
    linked: InstancePre<Host>,
}

impl Component {
    pub fn new(bytes: &[u8], stack_bytes: u32, how: &RunOptions) -> Result<Component, Error> {
        if how.stats {
            return Err(Error::Request("`--stats` needs a core module, since a component hides its memory".into()));
        }
        let sandbox = Sandbox::new(stack_bytes, how)?;
        let link = || {
            let component = wasmtime::component::Component::from_binary(&sandbox.engine, bytes)?;
            let mut linker = Linker::new(&sandbox.engine);
            wasmtime_wasi::p2::add_to_linker_sync(&mut linker)?;
            linker.instantiate_pre(&component)
        };
        Ok(Component { linked: link().map_err(cannot_run)?, sandbox })
    }

    pub fn run(&self, how: &RunOptions) -> Result<Outcome, Error> {
        let (execution, linked) = (self.sandbox.execution(how), self.linked.clone());
        let ending = self.sandbox.supervise(&execution, move |execution| run_here(&linked, execution))?;
        let (status, shown) = ending.unwrap_or((Status::TimedOut, String::new()));
        let mut stdout: Vec<u8> = execution.stdout.contents().into();
        if how.capture {
            stdout.extend(shown.bytes());
        } else {
            _ = std::io::stdout().write_all(shown.as_bytes());
        }
        Ok(Outcome { status, stdout, stderr: execution.stderr.contents().into(), stats: None })
    }
}

/// Also gives the line that shows the result of an invoked function.
fn run_here(linked: &InstancePre<Host>, execution: &Execution) -> Result<(Status, String), Error> {
    let (component, text) = (linked.component(), execution.how.invoke.as_deref());
    let call = invoke::Call::new(component, text)?;
    let host = Host { wasi: execution.wasi()?.build(), table: ResourceTable::new(), execution: execution.clone() };
    let mut store = Store::new(component.engine(), host);
    execution.limit(&mut store, |host| &mut host.execution)?;
    let instance = match linked.instantiate(&mut store) {
        Err(_) if execution.lacked_memory() => return Ok((Status::OutOfMemory, String::new())),
        instance => instance.map_err(cannot_run)?,
    };
    let function = instance.get_func(&mut store, call.function).ok_or_else(|| cannot_run("an export is missing"))?;
    let mut results = vec![Val::Bool(false); call.result_count];
    if let Err(error) = function.call(&mut store, &call.args, &mut results) {
        let ty = component.component_type();
        let reports = ty.imports(component.engine()).any(|(name, _)| name.starts_with("wasi:cli/stderr@"));
        return Ok((invoke::status(execution, &error, reports), String::new()));
    }
    Ok(match (text, results.first()) {
        (Some(_), Some(result)) => (Status::Exited(0), result.to_wave().map_err(cannot_run)? + "\n"),
        (None, Some(Val::Result(Err(_)))) => (Status::Exited(1), String::new()),
        _ => (Status::Exited(0), String::new()),
    })
}
