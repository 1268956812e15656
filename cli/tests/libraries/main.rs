//! Libraries and components, called as a host calls them.

mod command;
#[path = "../command/folder.rs"]
#[allow(dead_code)]
mod folder;
mod modules;

use aotc::{Interface, Level, Options, Stress};
use std::path::{Path, PathBuf};
use wasmtime::component::wasm_wave::untyped::UntypedFuncCall;
use wasmtime::component::{Component, Instance, Linker, ResourceTable, Type, Val};
use wasmtime::{Config, Engine, Store, Strategy};
use wasmtime_wasi::p2::pipe::MemoryOutputPipe;
use wasmtime_wasi::{WasiCtx, WasiCtxView, WasiView};

const STACK_BYTES: u32 = 128 << 10;

struct Host(WasiCtx, ResourceTable, MemoryOutputPipe);

impl WasiView for Host {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        WasiCtxView { ctx: &mut self.0, table: &mut self.1 }
    }
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/libraries").join(name)
}

/// The baseline compiler starts soonest. Its frames are large, so programs are told of a smaller stack.
fn engine() -> Engine {
    Engine::new(Config::new().strategy(Strategy::Winch).max_wasm_stack(8 * STACK_BYTES as usize)).unwrap()
}

/// WASI, and the imports of `bound/world.wit`, each of which gives back its argument.
fn linker(engine: &Engine) -> wasmtime::Result<Linker<Host>> {
    fn mirror(args: &[Val], results: &mut [Val]) -> wasmtime::Result<()> {
        results.clone_from_slice(args);
        Ok(())
    }
    let mut linker = Linker::new(engine);
    wasmtime_wasi::p2::add_to_linker_sync(&mut linker)?;
    linker.root().func_new("echo-text", |_, _, args, results| mirror(args, results))?;
    let mut interface = linker.instance("test:bound/mirror@1.0.0")?;
    for name in ["in-memory", "flat", "narrow", "outcome"] {
        interface.func_new(name, |_, _, args, results| mirror(args, results))?;
    }
    Ok(linker)
}

/// Gives the result and what `expected` stands for, both as WAVE writes them.
fn call(store: &mut Store<Host>, instance: Instance, text: &str, expected: &str) -> wasmtime::Result<[String; 2]> {
    let (path, args) = text.split_at(text.find('(').unwrap());
    let path = path.replace("api.", "test:bound/api@1.0.0#").replace("part.", "part#");
    let index = path.split('#').fold(None, |outer, name| instance.get_export_index(&mut *store, outer.as_ref(), name));
    let function = instance.get_func(&mut *store, index.unwrap()).unwrap();
    let ty = function.ty(&*store);
    let types: Vec<Type> = ty.params().map(|param| param.1).collect();
    let args = UntypedFuncCall::parse(&format!("f{args}")).unwrap().to_wasm_params(&types).unwrap();
    let mut results = vec![Val::Bool(false); ty.results().len()];
    function.call(store, &args, &mut results)?;
    Ok(match ty.results().next() {
        Some(ty) => [results[0].to_wave()?, Val::from_wave(&ty, expected)?.to_wave()?],
        None => [String::new(), expected.into()],
    })
}

/// Makes the calls in the `calls.txt` beside the entry, at each level and under each stress.
fn check_calls(entry: &str, interface: Interface) {
    let (engine, entry) = (engine(), fixture(entry));
    let (linker, calls) =
        (linker(&engine).unwrap(), std::fs::read_to_string(entry.with_file_name("calls.txt")).unwrap());
    let base = Options { interface, component: true, reports_failures: true, verify: true, ..Options::default() };
    let base = Options { machine_stack_bytes: Some(STACK_BYTES), ..base };
    let ways =
        [(Level::O0, None), (Level::Os, None), (Level::O2, Some(Stress::Collector)), (Level::O2, Some(Stress::Exits))];
    for (level, stress) in ways {
        let bytes = aotc::build(&entry, &Options { level, stress, trim: level == Level::Os, ..base.clone() });
        let component = Component::new(&engine, bytes.unwrap_or_else(|error| panic!("{error}"))).unwrap();
        let start = || {
            let errors = MemoryOutputPipe::new(usize::MAX);
            let host = Host(WasiCtx::builder().stderr(errors.clone()).build(), ResourceTable::new(), errors);
            let mut store = Store::new(&engine, host);
            (linker.instantiate(&mut store, &component).unwrap(), store)
        };
        let (mut instance, mut store) = start();
        for line in calls.lines().filter(|line| !line.starts_with('#')) {
            if let Some((text, message)) = line.split_once(" !! ") {
                let error = call(&mut store, instance, text, "").expect_err(line);
                let errors = String::from_utf8(store.data().2.contents().into()).unwrap();
                assert!(
                    error.is::<wasmtime::Trap>() && errors.contains(message),
                    "{level} {stress:?}: {line}\n{errors}{error:?}"
                );
                (instance, store) = start();
            } else {
                let (text, expected) = line.split_once(" =>").unwrap();
                let found = call(&mut store, instance, text, expected.trim());
                let [found, expected] =
                    found.unwrap_or_else(|error| panic!("{line}\n{:?}\n{error:?}", store.data().2.contents()));
                assert_eq!(found, expected, "{level} {stress:?}: {text}");
            }
        }
    }
}

#[test]
fn values_cross_as_typescript_describes_them() {
    check_calls("typed/api.ts", Interface::Library);
}

#[test]
fn values_cross_as_wit_describes_them() {
    check_calls("bound/main.js", Interface::Wit { path: fixture("bound/world.wit"), world: None });
}
