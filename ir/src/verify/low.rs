//! The type rules of low SSA.

use super::{Checked, graph, require};
use crate::low::{Body, Func, Module, Op, Type};
use crate::{Block, Exit, Value};
use smallvec::SmallVec;

pub fn low(func: &Func) -> Checked {
    let body = &func.body;
    for block in graph(body)?.order {
        for &param in &body[block].params {
            require!(body[param].ty != Type::Void, "the parameter {param} has no type");
        }
        for &inst in &body[block].insts {
            instruction(body, inst)?;
        }
        terminator(func, block)?;
    }
    Ok(())
}

/// Checks the direct calls of a module against their callees.
pub fn low_calls(module: &Module) -> Checked {
    let signatures: Vec<_> = module.funcs.values().map(Func::signature).collect();
    for func in module.funcs.values() {
        let body = &func.body;
        for &inst in body.reverse_postorder().into_iter().flat_map(|block| &body[block].insts) {
            let node = &body[inst];
            let callee = match node.op {
                Op::Call(id) => module.funcs.get(id).map(|callee| (&callee.name, &signatures[id.as_u32() as usize])),
                Op::CallImport(id) => module.imports.get(id).map(|import| (&import.name, &import.signature)),
                _ => continue,
            };
            let (name, signature) = callee.ok_or_else(|| format!("{inst} in {} has no callee", func.name))?;
            let (given, result) = (types(body, &node.args), node.ty);
            require!(
                given[..] == signature.params && result == signature.result,
                "{inst} in {} calls {name} as {given:?} -> {result:?}, but it has {signature:?}",
                func.name
            );
        }
    }
    Ok(())
}

fn types(body: &Body, values: &[Value]) -> SmallVec<[Type; 8]> {
    values.iter().map(|&value| body[value].ty).collect()
}

fn instruction(body: &Body, inst: Value) -> Checked {
    use Type::{F32, F64, I32, I64, Void};
    let node = &body[inst];
    let (given, ty) = (types(body, &node.args), node.ty);
    let is = |operands: &[Type], result: Type| given[..] == *operands && ty == result;
    let fits = match node.op {
        Op::Param => false,
        Op::Const(bits) => given.is_empty() && ty != Void && (!matches!(ty, I32 | F32) || bits >> 32 == 0),
        Op::Symbol(_) | Op::MemorySize => is(&[], I32),
        Op::Unary(op) => is(&[op.operand()], op.result()),
        Op::Binary(op) => is(&[op.operand(); 2], op.result()),
        Op::TruncateLoosely => is(&[F64], I64),
        Op::Select => is(&[I32, ty, ty], ty),
        Op::Load(kind, _) => is(&[I32], kind.result()),
        Op::Store(kind, _) => is(&[I32, kind.operand()], Void),
        Op::Call(_) | Op::CallImport(_) => true,
        Op::CallIndirect => given.first() == Some(&I32),
        Op::LoadFar => is(&[I64], I64),
        Op::Syscall => is(&[I64; 7], I64),
        Op::MemoryCopy | Op::MemoryFill => is(&[I32; 3], Void),
        Op::Vector(op) => is(&[I32; 2], op.result()),
        Op::MemoryGrow => is(&[I32], I32),
    };
    require!(fits && !given.contains(&Void), "{inst}: {:?} cannot take {given:?} and give {ty:?}", node.op);
    Ok(())
}

fn terminator(func: &Func, block: Block) -> Checked {
    let (body, term) = (&func.body, &func.body[block].term);
    let wanted = match term.exit {
        Exit::Branch | Exit::Switch => Some(Type::I32),
        Exit::Return => Some(func.result).filter(|&ty| ty != Type::Void),
        Exit::Jump | Exit::Unreachable => None,
        Exit::Catch => return Err(format!("{block} catches, which low SSA cannot do")),
    };
    let given = term.operand.map(|operand| body[operand].ty);
    require!(given == wanted, "{block} ends in {:?} on {given:?} instead of {wanted:?}", term.exit);
    for edge in &term.edges {
        let (given, wanted) = (types(body, &edge.args), types(body, &body[edge.to].params));
        require!(given == wanted, "{block} passes {given:?} to {}, which takes {wanted:?}", edge.to);
    }
    Ok(())
}
