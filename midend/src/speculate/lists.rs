//! Lists of arguments: a rest parameter that needs no array, and `apply` with a list of likely length.

use super::Sources;
use super::specialise::Specialiser;
use aotc_ir::high::{Body, CompareOp, Constant, Func, FuncId, Op, Type};
use aotc_ir::{Block, Value};

/// The most arguments that a function with a rest parameter takes as separate values.
const MAX_LISTED: usize = 8;
/// The same, where the callers are not known.
const USUALLY_LISTED: usize = 5;
/// How many values and frames are followed to find where a list comes from.
const MAX_STEPS: usize = 12;

impl Sources<'_> {
    /// How many arguments the fast body should have room for. A call with more runs the generic body.
    fn most_arguments(&self, id: FuncId) -> Option<usize> {
        let counts = self.prediction.calls_of(id).iter().map(|call| call.count);
        let most = counts.clone().flatten().max().unwrap_or(0);
        if counts.clone().all(|count| count.is_some()) && !self.prediction.escaped.contains(id) {
            return (most <= MAX_LISTED).then_some(most);
        }
        // A loop over many arguments would lose more in the generic body than is gained here.
        let may_be_slow = !self.cx.program.funcs[id].is_builtin && self.has_loop(id);
        (most <= MAX_LISTED && !may_be_slow).then_some(most.max(USUALLY_LISTED))
    }

    /// Makes the rest parameter out of further formals, so that `escape` can replace it.
    pub fn list_rest_parameter(&self, id: FuncId, func: &mut Func) {
        let Some((first, most)) = func.rest.filter(|_| self.prediction.hot.contains(id)).zip(self.most_arguments(id))
        else {
            return;
        };
        let (first, body) = (first as usize, &mut func.body);
        let list = body[Block::ENTRY].params.pop().expect("the rest parameter comes last");
        while body[Block::ENTRY].params.len() < Func::FIRST_FORMAL + most {
            body.add_param(Block::ENTRY, Type::VALUE);
        }
        let params = body[Block::ENTRY].params.clone();
        body[params[Func::ARGUMENT_COUNT]].ty = Type::int(0, (params.len() - Func::FIRST_FORMAL) as i64);
        let mut insts = Vec::new();
        let mut add = |op, args: &[Value]| {
            insts.push(body.add_node(op, args, Type::ANY, func.origin));
            insts[insts.len() - 1]
        };
        let [skipped, zero] = [first, 0].map(|n| add(Op::Const(Constant::number(n as f64)), &[]));
        let left = add(Op::Arith(aotc_ir::high::ArithOp::Subtract), &[params[Func::ARGUMENT_COUNT], skipped]);
        let length = add(Op::Math(aotc_ir::high::MathOp::Max), &[left, zero]);
        body[list].op = Op::NewList;
        body[list].args = [&[length], &params[Func::FIRST_FORMAL + first..]].concat().into();
        insts.push(list);
        // The first instruction stands for "no caller" in states, and the next is the first state.
        body[Block::ENTRY].insts.splice(1..1, insts);
        func.rest = None;
    }
}

fn first_source(body: &Body, param: Value) -> Option<Value> {
    let (block, data) = body.blocks.iter().find(|(_, data)| data.params.contains(&param))?;
    let index = data.params.iter().position(|&found| found == param)?;
    let sources = body.blocks.values().flat_map(|from| &from.term.edges).filter(|edge| edge.to == block);
    // Where a list is chosen over a copy of it, the list is the older value.
    sources.map(|edge| edge.args[index]).min_by_key(|&source| matches!(body[source].op, Op::CallRoutine(_)))
}

impl Specialiser<'_> {
    /// The likely length of a list, which is a value of a frame's generic body.
    fn likely_length(&self, frame: usize, list: Value, steps: usize) -> Option<usize> {
        let (func, steps) = (self.cx.generic(self.frames[frame].func), steps.checked_sub(1)?);
        let (body, node) = (&func.body, &func.body[list]);
        match node.op {
            Op::Assume(_) => self.likely_length(frame, node.args[0], steps),
            op if self.cx.calls_routine(op, "spreadArguments") => self.likely_length(frame, node.args[0], steps),
            Op::NewArray => {
                let users = crate::passes::callees::instructions(body).filter(|it| it.1.args.first() == Some(&list));
                let added = users.map(|(_, user)| match user.op {
                    Op::ArrayPush => Some(1),
                    op if self.cx.calls_routine(op, "spreadInto") => self.likely_length(frame, user.args[1], steps),
                    op if matches!(op, Op::Apply(_)) || self.cx.calls_routine(op, "spreadArguments") => Some(0),
                    _ => None,
                });
                Some(node.args.len() + added.sum::<Option<usize>>()?)
            }
            Op::Param if !func.params().contains(&list) => self.likely_length(frame, first_source(body, list)?, steps),
            Op::Param if func.rest.is_some() && func.params().last() == Some(&list) => {
                Some(self.frames[frame].arguments.as_ref()?.len().saturating_sub(func.rest? as usize))
            }
            Op::Param => {
                let index = func.formals().iter().position(|&formal| formal == list)?;
                let (frame, original) = self.copied_from[*self.frames[frame].arguments.as_ref()?.get(index)?]?;
                self.likely_length(frame, original, steps)
            }
            _ => None,
        }
    }

    /// The elements of the list that the current `Apply` is given, if their number is likely known.
    pub fn listed_arguments(&mut self) -> Option<Vec<Value>> {
        let (frame, original) = self.copied_from[self.inst]?;
        let list = self.cx.generic(self.frames[frame].func).body[original].args[3];
        let count = self.likely_length(frame, list, MAX_STEPS).filter(|&count| count <= MAX_LISTED)?;
        let waiting = self.body[self.at.block].insts.pop().expect("a call follows its state");
        let list = self.emit(Op::Assume(Type::ARRAY), &[self.arg(3)]);
        let (length, expected) = (self.emit(Op::ArrayLength, &[list]), self.constant(Constant::number(count as f64)));
        let is_expected = self.emit(Op::Compare(CompareOp::StrictEqual), &[length, expected]);
        self.guard(Op::Guard(true), &[is_expected]);
        let element = |index| {
            let index = self.constant(Constant::number(index as f64));
            let element = self.emit(Op::DenseElement, &[list, index]);
            self.emit(Op::Assume(Type::VALUE), &[element])
        };
        let elements = (0..count).map(element).collect();
        self.body[self.at.block].insts.push(waiting);
        Some(elements)
    }
}
