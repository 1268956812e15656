//! Finds the use that keeps an allocation from being replaced by its contents.
//!
//! `passes::escape` keeps no reasons, so this ranks the uses that are left by how surely each would have stopped it.

use super::Kind;
use super::remarks::{Finding, Reader};
use super::sites::is_call;
use crate::passes::escape::MAX_PICKED;
use crate::passes::flow::root;
use crate::resume::describes_exit;
use aotc_ir::high::{Body, CompareOp, Op};
use aotc_ir::{Block, Cfg, Exit, Value};
use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;

/// How many merges an allocation is followed through. This bounds the time for each.
const MAX_MERGES: usize = 16;

#[derive(Clone, Copy)]
pub enum Use {
    /// By the instruction, as its operand with this index.
    Operand(Value, usize),
    Returned,
    /// As one of the values of this block parameter.
    Merged(Value),
}

/// The uses of each value under all its names, each with its block.
pub type Uses = SecondaryMap<Value, Vec<(Block, Use)>>;

pub fn find_uses(body: &Body, cfg: &Cfg) -> Uses {
    let mut uses = Uses::new();
    for &block in &cfg.order {
        let data = &body[block];
        for &inst in data.insts.iter().filter(|&&inst| !describes_exit(body[inst].op) && root(body, inst) == inst) {
            for (index, &arg) in body[inst].args.iter().enumerate() {
                uses[root(body, arg)].push((block, Use::Operand(inst, index)));
            }
        }
        if let Some(result) = data.term.operand.filter(|_| data.term.exit == Exit::Return) {
            uses[root(body, result)].push((block, Use::Returned));
        }
        for (&arg, &param) in data.term.edges.iter().flat_map(|edge| edge.args.iter().zip(&body[edge.to].params)) {
            uses[root(body, arg)].push((block, Use::Merged(param)));
        }
    }
    uses
}

/// The surest reasons come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Kept,
    Opaque,
    /// A merge is harmless if each edge brings an allocation of the same form, under one name.
    Merged,
    /// After a merge, a property is looked up because the forms differ.
    LookedUpAfterMerge,
    /// An allocation is usually moved onto a rare path that needs it.
    Rare,
}

type Reason = (Rank, String, Option<&'static str>);

impl Reader<'_> {
    pub fn allocation(&self, inst: Value) -> Finding {
        let review = self.review;
        let what = match self.body[inst].op {
            Op::NewArray | Op::NewList => "an array is allocated".into(),
            Op::NewClosure(code) => format!("a closure is allocated for {}", review.function(code)),
            Op::NewEnvironment(scope) => {
                let names = review.cx.program.scopes[scope].slots.iter().map(|slot| &slot.name);
                let own = names.filter(|name| name.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c)));
                let list = super::words::list(own.map(|name| format!("`{name}`")), "and");
                format!("a record is allocated for the captured variables {list}").trim_end().into()
            }
            _ => "an object is allocated".into(),
        };
        let (mut names, mut best) = (IndexSet::from([inst]), None::<Reason>);
        for index in 0..MAX_MERGES {
            let Some(&name) = names.get_index(index) else { break };
            for &(block, used) in &self.uses[name] {
                if let Use::Merged(param) = used {
                    names.insert(param);
                }
                let reason = self.reason(inst, name, used).map(|(rank, why, help)| match rank {
                    Rank::Kept | Rank::Opaque if self.rare.contains(block) => {
                        (Rank::Rare, why + ", if only rarely", help)
                    }
                    _ => (rank, why, help),
                });
                best = best.into_iter().chain(reason).min_by_key(|reason| reason.0);
            }
        }
        let (why, help) = match best {
            _ if !review.cx.is_enabled("escape") => ("scalar replacement is switched off".into(), None),
            Some((Rank::Merged, ..)) if matches!(self.body[inst].op, Op::NewEnvironment(_)) => (
                "each trip of the loop gets its own copy of the last one's".into(),
                Some("copy the loop's variable to a `const` in its body, and use that in the closure"),
            ),
            Some((_, why, help)) if !matches!(self.body[inst].op, Op::NewClosure(_)) => (why, help),
            Some((_, why, _)) => (why, None),
            None => ("it is too large, has holes, or is used in a way that needs all of it".into(), None),
        };
        Finding { help, ..Finding::new(Kind::Allocation, what, why) }
    }

    /// `None` for a use that needs no allocation. `name` is the allocation, or a merge that it reaches.
    fn reason(&self, allocation: Value, name: Value, used: Use) -> Option<Reason> {
        let (inst, index) = match used {
            Use::Operand(inst, index) => (inst, index),
            Use::Returned => {
                let why =
                    format!("it is returned from {}, where that is not inlined", self.review.function(self.owner));
                return Some((Rank::Kept, why, None));
            }
            Use::Merged(param) => {
                let is_carried = self.block_of[param].is_some_and(|block| self.cfg.loop_headed_by(block).is_some());
                let why = if is_carried {
                    "it is kept for the next trip of a loop, in a variable that may also hold something else"
                } else {
                    "a branch chooses between it and a value that is not made there in the same form"
                };
                return Some((Rank::Merged, why.into(), Some("keep its fields in separate variables")));
            }
        };
        let (review, node) = (self.review, &self.body[inst]);
        let kept = |how: String| {
            Some((Rank::Kept, format!("it is {how}{}", self.at(node.origin)).trim_end_matches(',').into(), None))
        };
        let opaque = |how: String| Some((Rank::Opaque, format!("{how}{}", self.at(node.origin)), None));
        let (is_receiver, effects) = (index == 0, review.cx.program.effects(self.body, inst));
        let has_constant_key = || matches!(self.body[node.args[1]].op, Op::Const(_));
        let made = &self.body[allocation];
        let is_short_array = matches!(made.op, Op::NewArray | Op::NewList) && made.args.len() <= MAX_PICKED;
        match node.op {
            op if is_call(op) && is_receiver && !matches!(op, Op::CallRoutine(_)) => {
                kept("called without being inlined".into())
            }
            op if is_call(op) => kept(format!("passed to {}, a call that is not inlined,", self.callee(node))),
            Op::StoreField(key, _)
            | Op::AddField(key, ..)
            | Op::TrySet(key)
            | Op::TryDefine(key)
            | Op::SetNamed(key, _)
            | Op::DefineNamed(key)
                if !is_receiver =>
            {
                kept(format!("stored in the property {}", review.key(key)))
            }
            Op::StoreSlot(slot) if !is_receiver => {
                let name = &review.cx.program.scopes[slot.scope].slots[slot.index as usize].name;
                kept(format!("stored in the shared variable `{name}`"))
            }
            Op::ArrayPush | Op::TrySetKeyed | Op::SetKeyed(_) if !is_receiver => kept("stored as an element".into()),
            Op::NewArray | Op::NewList => kept("put in an array that is allocated".into()),
            Op::NewObject(_) | Op::StoreHidden(_) if !is_receiver || effects.allocates => {
                kept("put in an object that is allocated".into())
            }
            Op::NewClosure(code) => {
                kept(format!("needed by the closure of {}, which is allocated", review.function(code)))
            }
            Op::NewEnvironment(_) => kept("captured by a closure that is allocated".into()),
            Op::Throw => kept("thrown".into()),
            Op::Suspend => kept("yielded or awaited".into()),
            Op::ArrayPush => opaque("it grows".into()),
            Op::TrySetKeyed if has_constant_key() => None,
            Op::TrySetKeyed | Op::SetKeyed(_) => opaque("it is written with a computed key".into()),
            Op::TryGetKeyed | Op::DenseElement if is_receiver && (has_constant_key() || is_short_array) => None,
            Op::TryGetKeyed | Op::GetKeyed | Op::DenseElement if is_receiver => {
                opaque("it is read with a computed key".into())
            }
            Op::TryGet(key)
            | Op::TrySet(key)
            | Op::TryDefine(key)
            | Op::GetNamed(key)
            | Op::SetNamed(key, _)
            | Op::DefineNamed(key) => {
                let rank = if name == allocation { Rank::Opaque } else { Rank::LookedUpAfterMerge };
                Some((rank, format!("its property {} is looked up{}", review.key(key), self.at(node.origin)), None))
            }
            Op::Compare(CompareOp::StrictEqual) => None,
            Op::Compare(_) => opaque("it is compared by an operator that may convert it".into()),
            Op::CallKernel(_) => kept("passed to the runtime".into()),
            _ if effects.collects => kept("passed to the runtime".into()),
            _ => None,
        }
    }
}
