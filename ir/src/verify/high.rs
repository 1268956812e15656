//! The rules of high SSA.

use super::{Checked, graph, require};
use crate::Exit;
use crate::high::{Func, FuncKind, Op, Program};

pub fn high(func: &Func) -> Checked {
    let body = &func.body;
    let fixed = if func.kind == FuncKind::Routine { 0 } else { Func::FIRST_FORMAL };
    let least = fixed + usize::from(func.rest.is_some());
    require!(func.params().len() >= least, "the entry has {} parameters, and needs {least}", func.params().len());
    for block in graph(body)?.order {
        let data = &body[block];
        require!(data.term.exit != Exit::Switch, "{block} switches, which high SSA cannot do");
        for &inst in &data.insts {
            let (op, operands) = (body[inst].op, body[inst].args.len());
            require!(op.arity().contains(&operands), "{inst}: {} cannot take {operands} operands", op.name());
            let ends_path =
                data.insts.last() == Some(&inst) && matches!(data.term.exit, Exit::Catch | Exit::Unreachable);
            require!(op != Op::Throw || ends_path, "{block} goes on after {inst} throws");
        }
    }
    Ok(())
}

/// Checks that a catch covers one instruction alone. `func` must have passed [`high`].
pub fn high_catches(program: &Program, func: &Func) -> Checked {
    let body = &func.body;
    for block in body.reverse_postorder().into_iter().filter(|&block| body[block].term.exit == Exit::Catch) {
        for &inst in body[block].insts.iter().rev().skip(1) {
            require!(!program.effects(body, inst).throws, "{inst} may throw, but {block} catches only for a later one");
        }
    }
    Ok(())
}
