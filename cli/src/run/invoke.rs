//! Finds the export that `--invoke` names, and reads its arguments, which are written in WAVE.

use super::Status;
use super::sandbox::Execution;
use crate::Error;
use aotc_ir::low::Boundary;
use wasmtime::WasmBacktrace;
use wasmtime::component::types::{ComponentFunc, ComponentItem};
use wasmtime::component::wasm_wave::untyped::UntypedFuncCall;
use wasmtime::component::{Component, ComponentExportIndex, Type, Val};

pub const NO_COMMAND: &str =
    "this is a library, not a command\nhelp: call a function with `--invoke 'NAME(ARGUMENTS)'`";

pub struct Call {
    pub function: ComponentExportIndex,
    pub args: Vec<Val>,
    pub result_count: usize,
}

struct Export {
    interface: Option<String>,
    name: String,
    ty: ComponentFunc,
}

impl Export {
    /// As `interface.function`, without the interface's package.
    fn short_name(&self) -> String {
        let last = self.interface.as_ref().and_then(|name| name.rsplit('/').next()?.split('@').next());
        last.map_or(self.name.clone(), |interface| format!("{interface}.{}", self.name))
    }

    fn full_name(&self) -> String {
        self.interface.as_ref().map_or(self.name.clone(), |interface| format!("{interface}#{}", self.name))
    }
}

fn exports(component: &Component) -> Vec<Export> {
    let (engine, mut found) = (component.engine(), Vec::new());
    let mut add = |interface: Option<&str>, name: &str, item| {
        if let ComponentItem::ComponentFunc(ty) = item {
            found.push(Export { interface: interface.map(Into::into), name: name.into(), ty });
        }
    };
    for (name, export) in component.component_type().exports(engine) {
        match export.ty {
            ComponentItem::ComponentInstance(it) => {
                it.exports(engine).for_each(|(own, it)| add(Some(name), own, it.ty))
            }
            other => add(None, name, other),
        }
    }
    found
}

/// The name may be spelled as in WIT or as in the source, and needs its interface only if it is not unique.
fn find<'e>(exports: &'e [Export], name: &str) -> Result<&'e Export, Error> {
    let plain = |name: &str| name.replace(['-', '_', '$'], "").to_lowercase();
    let tests: [&dyn Fn(&Export) -> bool; 3] =
        [&|export| export.full_name() == name, &|export| plain(&export.short_name()) == plain(name), &|export| {
            plain(&export.name) == plain(name)
        }];
    let mut matches = tests.into_iter().map(|test| Vec::from_iter(exports.iter().filter(|export| test(export))));
    let (fault, names): (_, Vec<String>) = match matches.find(|found| !found.is_empty()) {
        Some(found) if found.len() == 1 => return Ok(found[0]),
        Some(found) => ("several exported functions are", found.into_iter().map(Export::full_name).collect()),
        None => ("no exported function is", exports.iter().map(Export::short_name).collect()),
    };
    Err(Error::Request(format!("{fault} named `{name}`\nnote: choose from {}", names.join(", "))))
}

impl Call {
    /// Without a text, it is the call that runs a command.
    pub fn new(component: &Component, text: Option<&str>) -> Result<Call, Error> {
        let exports = exports(component);
        let (export, args) = match text {
            Some(text) => {
                let (name, args) = text.split_at(text.find('(').unwrap_or(text.len()));
                (find(&exports, name.trim())?, if args.is_empty() { "()" } else { args })
            }
            None => {
                let run = exports.iter().find(|export| export.full_name().starts_with("wasi:cli/run@"));
                (run.ok_or_else(|| Error::Request(NO_COMMAND.into()))?, "()")
            }
        };
        let (names, types): (Vec<&str>, Vec<Type>) = export.ty.params().unzip();
        let source = format!("f{args}");
        let args = UntypedFuncCall::parse(&source).and_then(|call| call.to_wasm_params(&types)).map_err(|error| {
            let reason =
                error.detail().map_or(error.kind().to_string(), |detail| format!("{}: {detail}", error.kind()));
            let place = source.get(error.span()).filter(|text| !text.is_empty()).map(|text| format!(", at `{text}`"));
            Error::Request(format!(
                "cannot read the arguments of `{}({})`: {reason}{}\nhelp: values look like 1.5, \"text\", [1, 2], \
                {{unit-price: 3}}, a-case, some(1) and none",
                export.name,
                names.join(", "),
                place.unwrap_or_default()
            ))
        })?;
        let interface = export.interface.as_ref().and_then(|name| component.get_export_index(None, name.as_str()));
        let function = component.get_export_index(interface.as_ref(), export.name.as_str());
        Ok(Call { function: function.expect("the component listed it"), args, result_count: export.ty.results().len() })
    }
}

/// How a call ended that gave an error. `reports` says that the library writes its own failures to standard error.
pub fn status(execution: &Execution, error: &wasmtime::Error, reports: bool) -> Status {
    let innermost = error.downcast_ref::<WasmBacktrace>().and_then(|trace| trace.frames().first()?.func_name());
    let has_thrown = innermost == Some(Boundary::FAILURE);
    match execution.status(error) {
        // The heap asks for memory ahead of need, so a refusal may have done no harm.
        Status::Crashed(_) | Status::OutOfMemory if has_thrown && reports => Status::Exited(1),
        Status::Crashed(_) | Status::OutOfMemory if has_thrown => Status::Crashed(format!(
            "{}\nnote: it imports no means of printing the message\nhelp: invoke its source instead",
            Boundary::FAILURE
        )),
        other => other,
    }
}
