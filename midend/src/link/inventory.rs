//! Says whom each function and each piece of data of a linked program belongs to, and why it is there.
//!
//! Linking notes what first referred to each thing. What several built-ins share therefore counts towards the one
//! that was reached first.

use super::lines::Lines;
use super::names::{BuiltinNames, key_text};
use super::reach::{Cause, Item, Live};
use crate::context::Cx;
use crate::lower::Body;
use crate::machine::{Contents, Part};
use crate::passes::callees::{function_in, instructions};
use crate::speculate::FastBodies;
use aotc_ir::high::{Constant, FuncId, Key, Op, Origin};
use aotc_ir::low::{self, DataId};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// A fast body in the module of this name.
    Fast(String),
    Generic(String),
    Source(String),
    /// A key of [`Inventory::reasons`].
    Builtin(String),
    /// Data that all code shares.
    Shared(&'static str),
}

#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// In the order of the module's functions.
    pub funcs: Vec<Owner>,
    /// With the bytes that it takes in the initial memory.
    pub data: Vec<(Owner, usize)>,
    /// For each built-in, the steps that lead from it back to the program's code.
    pub reasons: IndexMap<String, Vec<String>>,
}

pub struct Surveyor<'a> {
    cx: &'a Cx,
    fast: &'a FastBodies,
    live: &'a Live,
    bodies: FxHashMap<low::FuncId, Body>,
    patterns: Vec<low::FuncId>,
    names: BuiltinNames,
    lines: FxHashMap<u32, Lines>,
    reasons: IndexMap<String, Vec<String>>,
}

fn function_of(item: Item) -> Option<FuncId> {
    match item {
        Item::Body(Body::Entry(id) | Body::Fallback(id) | Body::Looping(id) | Body::Sited(id)) => Some(id),
        _ => None,
    }
}

impl<'a> Surveyor<'a> {
    pub fn new(
        cx: &'a Cx,
        fast: &'a FastBodies,
        live: &'a Live,
        bodies: FxHashMap<low::FuncId, Body>,
        patterns: Vec<low::FuncId>,
    ) -> Self {
        let names = BuiltinNames::new(cx);
        Surveyor { cx, fast, live, bodies, patterns, names, lines: FxHashMap::default(), reasons: IndexMap::new() }
    }

    /// `shares` says how the midend's own pieces of data divide among their owners.
    pub fn survey(mut self, contents: &Contents, shares: &[(DataId, Owner, usize)]) -> Inventory {
        let funcs = contents.funcs.iter().map(|&id| self.owner(contents, Part::Func(id))).collect();
        let mut data = Vec::new();
        for &(id, bytes) in &contents.data {
            let parts = || shares.iter().filter(|share| share.0 == id);
            match parts().map(|share| share.2).sum::<usize>() {
                0 => data.push((self.owner(contents, Part::Data(id)), bytes)),
                whole => data.extend(parts().map(|(_, owner, part)| (owner.clone(), bytes * part / whole))),
            }
        }
        Inventory { funcs, data, reasons: self.reasons }
    }

    fn own_function(&self, item: Item) -> Option<FuncId> {
        function_of(item).filter(|&id| !self.cx.program.funcs[id].is_builtin)
    }

    fn owner(&mut self, contents: &Contents, part: Part) -> Owner {
        if matches!(part, Part::Func(id) if self.patterns.contains(&id)) {
            return Owner::Shared("compiled patterns");
        }
        let mut referrers = std::iter::successors(Some(part), |part| contents.referrers.get(part).copied());
        let body = referrers.find_map(|part| if let Part::Func(id) = part { self.bodies.get(&id) } else { None });
        let Some(&body) = body else { return Owner::Shared("other data") };
        let Some(id) = self.own_function(Item::Body(body)) else { return self.builtin(Item::Body(body)) };
        if !matches!(part, Part::Func(func) if self.bodies.contains_key(&func)) {
            let name = "(the kernel, called directly)".to_owned();
            self.reasons.entry(name.clone()).or_default();
            return Owner::Builtin(name);
        }
        let file = self.cx.program.files[self.cx.program.funcs[id].origin.file as usize].name.clone();
        let is_fast = body != Body::Fallback(id) && self.fast.bodies.contains_key(&id);
        if is_fast { Owner::Fast(file) } else { Owner::Generic(file) }
    }

    fn cause(&self, item: Item) -> Cause {
        self.live.causes.get(&item).copied().unwrap_or_default()
    }

    fn public_name(&self, item: Item) -> Option<&String> {
        self.names.functions.get(&function_of(item)?)
    }

    /// The nearest function that programs can name, or else the routine that the program's code calls.
    fn builtin(&mut self, mut item: Item) -> Owner {
        let mut last_function = item;
        while self.public_name(item).is_none() {
            last_function = if function_of(item).is_some() { item } else { last_function };
            let is_inner = |&by: &Item| self.own_function(by).is_none();
            let Some(by) = self.cause(item).by.filter(is_inner) else {
                item = last_function;
                break;
            };
            item = by;
        }
        let name = self.public_name(item).cloned().unwrap_or_else(|| match function_of(item) {
            Some(id) => format!("({})", self.cx.function_name(id)),
            None => "(calls and exits)".to_owned(),
        });
        if !self.reasons.contains_key(&name) {
            let steps = self.steps(item);
            self.reasons.insert(name.clone(), steps);
        }
        Owner::Builtin(name)
    }

    fn steps(&mut self, mut item: Item) -> Vec<String> {
        let mut steps = Vec::new();
        loop {
            let Cause { by, key, is_computed, exposes_global, origin } = self.cause(item);
            steps.extend(key.map(|key| format!("the name `{}`", key_text(self.cx, key))));
            steps.extend(is_computed.then(|| "a computed key".to_owned()));
            steps.extend(exposes_global.then(|| "a computed key, and the global object being passed on".to_owned()));
            let Some(by) = by else {
                steps.push("start-up".to_owned());
                return steps;
            };
            if let Some(id) = self.own_function(by) {
                let origin = origin.or_else(|| self.mention(id, item, key));
                steps.push(self.place(origin.unwrap_or(self.cx.program.funcs[id].origin)));
                return steps;
            }
            steps.extend(self.public_name(by).filter(|_| function_of(by) != function_of(item)).cloned());
            item = by;
        }
    }

    /// Where a function, or the program's code that is inlined into it, refers to the item or names the key.
    fn mention(&self, id: FuncId, item: Item, key: Option<Key>) -> Option<Origin> {
        let is_mention = |op: Op| match (op, key) {
            (Op::GetNamed(found) | Op::SetNamed(found, _) | Op::DefineNamed(found), Some(key)) => found == key,
            (Op::GetGlobal(name, _), Some(key)) => Key::String(name) == key,
            (Op::Const(found), Some(key)) => found == key.into(),
            (Op::Const(Constant::Cell(cell)), None) if item == Item::Cell(cell) => true,
            (_, None) => function_of(item).is_some_and(|wanted| function_in(self.cx, op) == Some(wanted)),
            _ => false,
        };
        let copies = self.fast.bodies.get(&id).into_iter().flat_map(|func| &func.copies).map(|copy| copy.callee);
        [id].into_iter().chain(copies).filter(|&id| !self.cx.program.funcs[id].is_builtin).find_map(|id| {
            let body = &self.cx.simplified(id).body;
            let mut placed = instructions(body).map(|(_, node)| node).filter(|node| node.origin != Origin::default());
            let found =
                placed.find(|node| is_mention(node.op) || node.args.iter().any(|&arg| is_mention(body[arg].op)));
            found.map(|node| node.origin)
        })
    }

    fn place(&mut self, origin: Origin) -> String {
        let file = &self.cx.program.files[origin.file as usize];
        let (line, column) =
            self.lines.entry(origin.file).or_insert_with(|| Lines::new(&file.text)).position(origin.offset);
        format!("{}:{line}:{column}", file.name)
    }
}
