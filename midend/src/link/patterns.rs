//! Gives the linker the code of the chosen patterns, and writes the table through which the kernel finds it.

use super::image::Image;
use crate::context::Cx;
use crate::lower::{Body, FuncIds, Lowered, Symbols};
use crate::machine::Linker;
use crate::pattern::{self, Shared};
use crate::profile::Profiling;
use crate::speculate::FastBodies;
use aotc_ir::high::{Constant, FuncId};
use aotc_ir::low::{self, Op, Symbol};
use aotc_layout::cell;
use aotc_regexp::native::{Entry, NUMBER_OFFSET};
use indexmap::IndexMap;
use std::collections::BTreeSet;

/// Gives the address of the table, or zero if there is none, and the functions.
pub fn define(
    cx: &Cx,
    fast: &FastBodies,
    lowered: &IndexMap<Body, Lowered>,
    ids: FuncIds,
    linker: &mut Linker,
    image: &mut Image,
) -> (u32, Vec<low::FuncId>) {
    if !cx.is_enabled(pattern::NAME) {
        return (0, Vec::new());
    }
    let entered = lowered.keys().filter_map(|&body| if let Body::Entry(id) = body { Some(id) } else { None });
    let mut live: BTreeSet<FuncId> = entered.collect();
    let fast_bodies = fast.bodies.iter().filter(|(id, _)| live.contains(id));
    let hot: BTreeSet<FuncId> =
        fast_bodies.flat_map(|(&id, func)| func.copies.iter().map(|copy| copy.callee).chain([id])).collect();
    live.extend(&hot);
    let chosen = pattern::choose(cx, &live, &hot);
    if chosen.is_empty() {
        return (0, Vec::new());
    }

    // Only a pattern that is compiled at run time is looked up by its text.
    let compile = linker.kernel_function("regexp_compile").map(|found| Op::Call(found.0));
    let needs_text = lowered.values().any(|it| it.func.body.nodes.values().any(|node| Some(node.op) == compile));
    let first_site = match &cx.options.profiling {
        Profiling::Train(training) => {
            Some(training.number_patterns(cx, chosen.iter().map(|it| it.key.digest()).collect()))
        }
        _ => None,
    };
    let mut shared = Shared::declare(linker);
    let (mut words, mut funcs) = (vec![chosen.len() as u32], Vec::new());
    for (pattern, number) in chosen.iter().zip(1u16..) {
        let symbols = Symbols::new(linker, ids);
        let func = match first_site {
            Some(first) => pattern::counter(first + funcs.len() as u32, &symbols),
            None => pattern::translate(pattern, &symbols, &mut shared),
        };
        let id = linker.declare_func();
        linker.define_func(id, func);
        funcs.push(id);
        let text = if needs_text { &pattern.key.source[..] } else { &[] };
        words.extend([0, pattern.key.flags.into(), image.append_words(&[]), text.len() as u32]);
        text.iter().for_each(|unit| image.append(&unit.to_le_bytes()));
        for &program in &pattern.programs {
            if let Some(address) = image.address(Constant::Cell(program)) {
                image.write(address + cell::CONTENTS + NUMBER_OFFSET as u32, &number.to_le_bytes());
            }
        }
    }
    shared.define(linker);
    let table = image.append_words(&words);
    for (&func, address) in funcs.iter().zip((table + 4..).step_by(size_of::<Entry>())) {
        image.relocate(address, Symbol::Func(func));
    }
    (table, funcs)
}
