//! Libraries as core modules, for a host that knows nothing of components.

use crate::folder::Folder;
use aotc::{Interface, Level, Options};
use wasmtime::{Caller, Func, Instance, Module, Store};

fn build(folder: &Folder, entry: &str, options: Options) -> Module {
    let options = Options { machine_stack_bytes: Some(crate::STACK_BYTES), ..options };
    let bytes = aotc::build(&folder.path(entry), &options).unwrap_or_else(|error| panic!("{error}"));
    Module::new(&crate::engine(), bytes).unwrap()
}

fn library(source: &str, options: Options) -> Module {
    build(&Folder::with(&[("api.ts", source)]), "api.ts", Options { interface: Interface::Library, ..options })
}

struct Running(Store<()>, Instance);

impl Running {
    fn new(module: &Module) -> Running {
        let mut store = Store::new(module.engine(), ());
        let instance = Instance::new(&mut store, module, &[]).unwrap();
        Running(store, instance)
    }

    fn call<P: wasmtime::WasmParams, R: wasmtime::WasmResults>(&mut self, name: &str, args: P) -> wasmtime::Result<R> {
        self.1.get_typed_func(&mut self.0, name).unwrap().call(&mut self.0, args)
    }

    fn memory(&mut self) -> &mut [u8] {
        self.1.get_memory(&mut self.0, "memory").unwrap().data_mut(&mut self.0)
    }

    fn pass(&mut self, text: &str) -> (u32, u32) {
        let address: u32 = self.call("cabi_realloc", (0, 0, 1, text.len() as u32)).unwrap();
        self.memory()[address as usize..][..text.len()].copy_from_slice(text.as_bytes());
        (address, text.len() as u32)
    }

    fn string_at(&mut self, address: u32) -> String {
        let memory = self.memory();
        let word = |at: u32| u32::from_le_bytes(*memory[at as usize..].first_chunk().unwrap()) as usize;
        String::from_utf8(memory[word(address)..][..word(address + 4)].to_vec()).unwrap()
    }

    fn error(&mut self) -> String {
        let address = self.call("aotc_error", ()).unwrap();
        self.string_at(address)
    }
}

#[test]
fn functions_of_numbers_are_plain_exports_that_outlast_a_failure() {
    let source = "let total = 10;
        export function addUp(step: number): number { if (step < 0) throw new Error('negative'); return total += step; }
        export const same = (x: number): number => [x].pop()!;";
    let mut api = Running::new(&library(source, Options::default()));
    assert_eq!(api.call::<_, f64>("addUp", 1.5).unwrap(), 11.5);
    assert!(api.call::<_, f64>("addUp", -1.0).is_err());
    assert_eq!(api.error(), "Uncaught Error: negative\n    at addUp (api.ts:2:75)");
    assert_eq!(api.call::<_, f64>("add-up", 1.0).unwrap(), 12.5);
    assert_eq!(api.error(), "");
    // These bits would be a pointer if they were boxed as they are.
    for high in 0xFFF8_0000u64..0xFFF8_0010 {
        for high in [high, high | 0x7_FFF0] {
            assert!(api.call::<_, f64>("same", f64::from_bits(high << 32 | 64)).unwrap().is_nan());
        }
    }
}

#[test]
fn a_top_level_that_throws_fails_every_call() {
    let mut api = Running::new(&library("export function f(): void {}\nthrow 'early';", Options::default()));
    for message in ["Uncaught early", "Uncaught Error: The top level of the library did not run to its end"] {
        assert!(api.call::<_, ()>("f", ()).is_err());
        assert_eq!(api.error(), message);
    }
}

#[test]
fn a_library_imports_only_what_it_needs() {
    let imports = |body: &str, options| {
        let module = library(&format!("export async function f(text: string): Promise<number> {{ {body} }}"), options);
        module.imports().map(|import| import.name().to_owned()).collect::<Vec<_>>()
    };
    let tables = "const counts = {}, seen = new Set(text), sizes = new Map([[{}, 1]]);
        for (const word of text.split(/\\s+/)) counts[word] = (counts[word] ?? 0) + 1;
        await null;
        return Math.max(seen.size, sizes.size, JSON.parse(JSON.stringify(counts))[text]);";
    for (level, trim) in [(Level::O0, false), (Level::O2, false), (Level::Os, true)] {
        assert_eq!(imports(tables, Options { level, trim, ..Options::default() }), [""; 0], "{level}");
    }
    assert_eq!(imports("return Math.random();", Options::default()), ["random_get"]);
    let awaits = library("const x = await 1; export const f = (): number => x;", Options::default());
    assert_eq!(awaits.imports().len(), 0);
}

#[test]
fn memory_stays_flat() {
    check_memory(100_000);
}

#[test]
#[ignore = "`cargo xtask long` runs it"]
fn memory_stays_flat_for_a_million_calls() {
    check_memory(1_000_000);
}

fn check_memory(calls: usize) {
    let source = "interface Entry { name: string; score: number; notes: string[] }
        const recent: Entry[] = [];
        export function note(name: string, score: number): Entry {
            if (score % 1000 === 0) throw new Error(name);
            return recent[score % 100] = { name: name + '!', score, notes: [name, name.slice(1)] };
        }";
    let (mut api, mut sizes) = (Running::new(&library(source, Options::default())), Vec::new());
    for score in 1..=calls {
        // Some outgrow the first part of the boundary's stack.
        let name = "é".repeat(if score % 50 == 7 { 20_000 } else { score % 200 });
        let (address, length) = api.pass(&name);
        match api.call::<_, u32>("note", (address, length, score as f64)) {
            Ok(result) => assert_eq!(api.string_at(result), name + "!"),
            Err(_) => assert_eq!(score % 1000, 0),
        }
        sizes.extend((score % (calls / 5) == 0).then(|| api.memory().len()));
    }
    println!("bytes of memory after each fifth of {calls} calls: {sizes:?}");
    assert_eq!(sizes[4], sizes[0]);
}

#[test]
fn a_call_within_a_call_is_refused() {
    let folder = Folder::with(&[
        ("a.wit", "package a:b; world w { import back: func(); export enter: func() -> u32; }"),
        ("a.js", "import back from 'back'; export function enter() { const kept = [7]; back(); return kept[0]; }"),
    ]);
    let interface = Interface::Wit { path: folder.path("a.wit"), world: None };
    let module = build(&folder, "a.js", Options { interface, ..Options::default() });
    let mut store = Store::new(module.engine(), ());
    let back = Func::wrap(&mut store, |mut caller: Caller<()>| {
        let enter = caller.get_export("enter").unwrap().into_func().unwrap().typed::<(), u32>(&caller).unwrap();
        assert!(enter.call(&mut caller, ()).is_err());
    });
    let instance = Instance::new(&mut store, &module, &[back.into()]).unwrap();
    let mut api = Running(store, instance);
    assert_eq!(api.call::<_, u32>("enter", ()).unwrap(), 7);
    assert!(api.error().contains("before an earlier call had finished"));
}
