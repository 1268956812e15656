//! Carries facts about the heap forwards through a function, for the passes that need them.
//!
//! One walk in reverse postorder is enough: a join keeps what all its predecessors know, and a loop
//! header first drops whatever any instruction in the loop could change.

use aotc_ir::high::{Body, Op, Type};
use aotc_ir::{Block, Cfg, Exit, Value};
use cranelift_entity::SecondaryMap;

pub trait Flow {
    type Facts: Clone + Default;

    /// Keeps what also holds in `other`.
    fn meet(facts: &mut Self::Facts, other: &Self::Facts);

    /// Drops what the instruction may change.
    fn forget(&self, body: &Body, facts: &mut Self::Facts, inst: Value);

    /// Learns from a branch.
    fn assume(&self, _body: &Body, _facts: &mut Self::Facts, _test: Value, _holds: bool) {}

    /// Learns about the parameter of a join from its argument.
    fn pass(&self, _body: &Body, _facts: &mut Self::Facts, _arg: Value, _param: Value) {}

    /// Appends the instruction to `kept`, or what replaces it.
    fn visit(&mut self, body: &mut Body, facts: &mut Self::Facts, block: Block, inst: Value, kept: &mut Vec<Value>);
}

pub fn walk<F: Flow>(body: &mut Body, cfg: &Cfg, flow: &mut F) {
    let mut arriving = SecondaryMap::<Block, Option<F::Facts>>::new();
    for &block in &cfg.order {
        let mut facts = arriving[block].take().unwrap_or_default();
        if let Some(id) = cfg.loop_headed_by(block) {
            for &inst in cfg.loops[id].blocks.iter().flat_map(|&inside| &body[inside].insts) {
                flow.forget(body, &mut facts, inst);
            }
        }
        let mut kept = Vec::with_capacity(body[block].insts.len());
        for inst in std::mem::take(&mut body[block].insts) {
            flow.visit(body, &mut facts, block, inst, &mut kept);
        }
        body[block].insts = kept;
        let term = &body[block].term;
        for (index, next) in term.successors().enumerate().filter(|&(_, next)| cfg.rank(next) > cfg.rank(block)) {
            let mut facts = facts.clone();
            if let Some(test) = term.operand.filter(|_| term.exit == Exit::Branch) {
                flow.assume(body, &mut facts, test, index == 0);
            }
            for (&arg, &param) in term.edges[index].args.iter().zip(&body[next].params) {
                if cfg.loop_headed_by(next).is_none() {
                    flow.pass(body, &mut facts, arg, param);
                }
            }
            match &mut arriving[next] {
                Some(known) => F::meet(known, &facts),
                first => *first = Some(facts),
            }
        }
    }
}

/// Whether the instruction gives its first operand back, only with a narrower type.
pub fn is_alias(op: Op) -> bool {
    match op {
        Op::Assume(ty) | Op::CheckType(ty) => !ty.is(Type::NUMBER),
        _ => matches!(op, Op::CheckShape(_) | Op::CheckFields(_) | Op::CheckKind(..) | Op::CheckCode(_)),
    }
}

/// The value that this is another name for.
pub fn root(body: &Body, mut value: Value) -> Value {
    while is_alias(body[value].op) {
        value = body[value].args[0];
    }
    value
}
