//! Lets code under a type test see the narrower type.
//!
//! ```text
//! v1 = is_type[string] v0                v1 = is_type[string] v0
//! branch v1, b1, b2               =>     branch v1, b1, b2
//! b1: v2 = get["length"] v0              b1: v3 = assume[string] v0
//!                                            v2 = get["length"] v3
//! ```
//!
//! No pass moves an instruction, so the `assume` stays below its test.

use crate::context::Cx;
use aotc_ir::high::{Body, Func, Op, Type};
use aotc_ir::{Block, Cfg, Exit, Value};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

/// The value that a test is about, and its type if the test is `holds`.
fn implied(body: &Body, mut test: Value, mut holds: bool) -> Option<(Value, Type)> {
    while let Op::Not | Op::Likely | Op::Truthy = body[test].op {
        holds ^= body[test].op == Op::Not;
        test = body[test].args[0];
    }
    let ty = match (body[test].op, holds) {
        (Op::IsType(ty), true) => ty,
        (Op::IsType(ty), false) => Type::ANY.without(ty),
        (Op::IsPlainArray, true) => Type::ARRAY,
        (Op::HasKind(first, last), true) => Type::of_kinds(first..=last),
        _ => return None,
    };
    Some((body[test].args[0], ty))
}

pub fn run(func: &mut Func, _: &Cx) {
    enum Step {
        Visit(Block),
        Restore(Value, PackedOption<Value>),
    }
    let body = &mut func.body;
    let cfg = Cfg::new(body);
    let mut current = SecondaryMap::<Value, PackedOption<Value>>::new();
    let mut original = SecondaryMap::<Value, PackedOption<Value>>::new();
    let mut steps = vec![Step::Visit(Block::ENTRY)];
    while let Some(step) = steps.pop() {
        let block = match step {
            Step::Visit(block) => block,
            Step::Restore(value, before) => {
                current[value] = before;
                continue;
            }
        };
        let test = match cfg.preds[block][..] {
            [from] if body[from].term.exit == Exit::Branch => {
                body[from].term.operand.and_then(|test| implied(body, test, body[from].term.edges[0].to == block))
            }
            _ => None,
        };
        let test = test.filter(|&(tested, _)| !matches!(body[tested].op, Op::Const(_)));
        let assumed = test.map(|(tested, ty)| {
            let root = original[tested].expand().unwrap_or(tested);
            let assumed =
                body.add_node(Op::Assume(ty), &[current[root].expand().unwrap_or(root)], ty, Default::default());
            original[assumed] = root.into();
            steps.push(Step::Restore(root, std::mem::replace(&mut current[root], assumed.into())));
            assumed
        });
        let data = &mut body.blocks[block];
        for &inst in &data.insts {
            body.nodes[inst].args.iter_mut().for_each(|arg| *arg = current[*arg].expand().unwrap_or(*arg));
        }
        data.term.uses_mut().for_each(|used| *used = current[*used].expand().unwrap_or(*used));
        data.insts.splice(..0, assumed);
        steps.extend(cfg.children[block].iter().map(|&child| Step::Visit(child)));
    }
}
