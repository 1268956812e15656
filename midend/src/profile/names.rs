//! Names for functions that mean the same in another build, and on another machine.

use super::Profile;
use aotc_ir::high::{CellId, Constant, Func, FuncId, Key, Program, Property, StaticCell};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::hash::Hasher;

pub struct Identity<'a> {
    pub id: FuncId,
    pub file: &'a str,
    pub hash: u64,
}

/// Leaves out how the entry's folder leads to the file, which depends on where packages are installed.
fn portable(mut path: &str) -> &str {
    path = path.rsplit_once("node_modules/").map_or(path, |(_, within)| within);
    while let Some(rest) = path.strip_prefix("../").or(path.strip_prefix('/')) {
        path = rest;
    }
    path
}

/// 64-bit FNV-1a. It is part of the format.
pub fn hash(text: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text);
    hasher.finish()
}

/// The functions that have source text, in its order. That of a top level is its whole file.
pub fn identities(program: &Program) -> Vec<Identity<'_>> {
    let mut funcs: Vec<(FuncId, &Func)> = program.funcs.iter().filter(|(_, func)| func.is_traced()).collect();
    funcs.sort_by_key(|(_, func)| (func.origin.file, func.origin.offset));
    let identity = |(id, func): (FuncId, &Func)| {
        let (file, start) = (&program.files[func.origin.file as usize], func.origin.offset as usize);
        let own = file.text.as_bytes().get(start..start + func.source_bytes as usize).filter(|text| !text.is_empty());
        Identity { id, file: portable(&file.name), hash: hash(own.unwrap_or(file.text.as_bytes())) }
    };
    funcs.into_iter().map(identity).collect()
}

/// For each function of the profile, the one of the program that has its text.
pub fn find_functions<'a>(profile: &'a Profile, program: &'a Program) -> Vec<Option<FuncId>> {
    let (mut found, mut left) = (vec![None; profile.functions.len()], identities(program));
    // A training entry in another folder gives the project's files other paths, so file names come second.
    let file_name = |path: &'a str| path.rsplit('/').next().unwrap_or(path);
    for part in [&(|path| path) as &dyn Fn(&'a str) -> &'a str, &file_name] {
        let mut waiting = FxHashMap::<(&str, u64), VecDeque<usize>>::default();
        for (index, function) in profile.functions.iter().enumerate().filter(|&(index, _)| found[index].is_none()) {
            waiting.entry((part(&function.file), function.hash)).or_default().push_back(index);
        }
        left.retain(|identity| {
            let index = waiting.get_mut(&(part(identity.file), identity.hash)).and_then(VecDeque::pop_front);
            index.map(|index| found[index] = Some(identity.id)).is_none()
        });
    }
    found
}

/// The built-in functions, each by its own name or by its holder's name and its key. Some come more than once.
pub fn builtins(program: &Program) -> Vec<(String, CellId, FuncId)> {
    let object = |cell: CellId| match &program.cells[cell] {
        StaticCell::Object(object) => Some(object),
        _ => None,
    };
    let symbols: FxHashMap<CellId, &String> = program.builtins.iter().map(|(name, &cell)| (cell, name)).collect();
    let mut named = Vec::new();
    for (holder, &cell) in &program.builtins {
        named.push((holder.clone(), cell));
        for &(key, property) in object(cell).iter().flat_map(|object| &object.properties) {
            let (Property::Data { value, .. } | Property::Accessor { get: value, .. }) = property;
            let key = match key {
                Key::String(text) => Some(program.strings.text(text)),
                Key::Symbol(symbol) => symbols.get(&symbol).map(|&name| name.clone()),
            };
            if let (Some(key), Constant::Cell(value)) = (key, value) {
                named.push((format!("{holder}.{key}"), value));
            }
        }
    }
    named.into_iter().filter_map(|(name, cell)| Some((name, cell, object(cell)?.function?.0))).collect()
}

#[cfg(test)]
mod tests {
    use super::portable;

    #[test]
    fn paths_lose_what_depends_on_the_machine() {
        let paths = ["src/a.js", "../../lib/a.js", "../../home/u/node_modules/.pnpm/p@1/node_modules/p/a.js"];
        assert_eq!(paths.map(portable), ["src/a.js", "lib/a.js", "p/a.js"]);
    }
}
