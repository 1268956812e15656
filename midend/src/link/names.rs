//! What programs call the built-in objects and functions, for messages and reports.

use crate::context::Cx;
use aotc_ir::high::{CellId, Constant, FuncId, Key, Property, StaticCell};
use rustc_hash::FxHashMap;

pub struct BuiltinNames {
    pub objects: FxHashMap<CellId, String>,
    pub functions: FxHashMap<FuncId, String>,
}

impl BuiltinNames {
    pub fn new(cx: &Cx) -> BuiltinNames {
        let mut names = BuiltinNames { objects: FxHashMap::default(), functions: FxHashMap::default() };
        for (name, &cell) in &cx.program.builtins {
            let bare = ["Constructor", "Object", "Module"].iter().find_map(|suffix| name.strip_suffix(suffix));
            let name = match name.strip_suffix("Prototype") {
                Some(class) => format!("{class}.prototype"),
                None if name == "globalObject" => "globalThis".to_owned(),
                None if name == "JsonObject" => "JSON".to_owned(),
                None => bare.unwrap_or(name).to_owned(),
            };
            let Some(object) = cx.static_object(Constant::Cell(cell)) else { continue };
            names.functions.extend(object.function.map(|function| (function.0, name.clone())));
            for &(key, property) in &object.properties {
                let values = match property {
                    Property::Data { value, .. } => [value; 2],
                    Property::Accessor { get, set, .. } => [get, set],
                };
                for (id, _) in values.into_iter().filter_map(|value| cx.static_function(value)) {
                    let dot = if matches!(key, Key::String(_)) { "." } else { "" };
                    names.functions.entry(id).or_insert_with(|| format!("{name}{dot}{}", key_text(cx, key)));
                }
            }
            names.objects.insert(cell, name);
        }
        names
    }
}

pub fn key_text(cx: &Cx, key: Key) -> String {
    match key {
        Key::String(text) => cx.program.strings.text(text),
        Key::Symbol(cell) => match cx.program.cells[cell] {
            StaticCell::Symbol { description: Some(text), .. } => format!("[{}]", cx.program.strings.text(text)),
            _ => "[symbol]".to_owned(),
        },
    }
}
