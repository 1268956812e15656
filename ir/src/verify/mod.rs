//! Checks that a function is well formed. Only what the entry reaches is looked at.
//!
//! At both levels:
//!
//! - No edge leads to the entry, and each edge has one argument for each parameter of its target.
//! - A value is defined once. Parameters, and nothing else, have the opcode of a parameter.
//! - A definition dominates its uses.
//! - A terminator has the operand and the number of edges that its [`Exit`] calls for.
//! - A block that ends in [`Exit::Catch`] has an instruction, and the second edge never sees its value.
//!
//! In high SSA:
//!
//! - Each instruction has as many operands as its row in the opcode table allows.
//! - The entry has the parameters that the function's kind calls for.
//! - Nothing follows a throw, and no block ends in [`Exit::Switch`].
//! - In a block that ends in [`Exit::Catch`], only the last instruction may throw. Effects depend on the
//!   program, so this rule has its own function, [`high_catches`].
//!
//! In low SSA:
//!
//! - Operands, results, edge arguments and returned values have the right number and types.
//! - A 32-bit constant is zero-extended, and no block ends in [`Exit::Catch`].
//! - In a linked module, each direct call matches the signature of its callee.

mod high;
mod low;

pub use high::{high, high_catches};
pub use low::{low, low_calls};

use crate::{Block, Body, Cfg, Exit, Level, Terminator, Value};
use cranelift_entity::SecondaryMap;

type Checked = Result<(), String>;

macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}
use require;

/// Checks the rules that both levels share, and returns the graph for the rest.
fn graph<O: Level + PartialEq>(body: &Body<O>) -> Result<Cfg, String> {
    for (block, data) in body.blocks.iter() {
        let missing = data.term.successors().find(|&next| !body.blocks.is_valid(next));
        require!(missing.is_none(), "{block} leads to a block that does not exist");
    }
    let cfg = Cfg::new(body);
    // Parameters are at position zero, and instructions follow.
    let mut places = SecondaryMap::<Value, Option<(Block, usize)>>::with_capacity(body.nodes.len());
    for &block in &cfg.order {
        let data = &body[block];
        for (&value, position) in data.params.iter().zip(std::iter::repeat(0)).chain(data.insts.iter().zip(1..)) {
            require!(body.nodes.is_valid(value), "{block} lists {value}, which does not exist");
            require!(places[value].replace((block, position)).is_none(), "{value} is defined twice");
            let op = body[value].op;
            require!((op == O::PARAM) == (position == 0), "{value} in {block} cannot have the opcode {op:?}");
        }
        terminator(body, block)?;
    }
    for &block in &cfg.order {
        let data = &body[block];
        let in_insts = data.insts.iter().zip(1..).flat_map(|(&inst, at)| body[inst].args.iter().map(move |&v| (v, at)));
        for (used, position) in in_insts.chain(data.term.uses().map(|used| (used, usize::MAX))) {
            let Some((home, defined_at)) = places[used] else {
                return Err(format!("{block} uses {used}, which no reachable block defines"));
            };
            if home == block {
                require!(defined_at < position, "{block} uses {used} before its definition");
                continue;
            }
            require!(
                cfg.dominates(home, block),
                "{block} uses {used}, whose definition in {home} does not dominate it"
            );
            if body[home].term.exit == Exit::Catch && defined_at == body[home].insts.len() {
                let next = body[home].term.edges[0].to;
                let ways_in = cfg.preds[next].iter().filter(|&&from| !cfg.dominates(next, from)).count();
                require!(ways_in == 1 && cfg.dominates(next, block), "{block} may use {used} after it threw");
            }
        }
    }
    Ok(cfg)
}

fn terminator<O: Level>(body: &Body<O>, block: Block) -> Checked {
    let Terminator { exit, operand, edges } = &body[block].term;
    let fits = match exit {
        Exit::Jump => operand.is_none() && edges.len() == 1,
        Exit::Branch => operand.is_some() && edges.len() == 2,
        Exit::Switch => operand.is_some() && !edges.is_empty(),
        Exit::Catch => operand.is_none() && edges.len() == 2,
        Exit::Return => edges.is_empty(),
        Exit::Unreachable => operand.is_none() && edges.is_empty(),
    };
    require!(fits, "{block} ends in {exit:?} with the operand {operand:?} and {} edges", edges.len());
    for edge in edges {
        let (to, given, wanted) = (edge.to, edge.args.len(), body[edge.to].params.len());
        require!(to != Block::ENTRY, "{block} leads to the entry");
        require!(given == wanted, "{block} passes {given} values to {to}, which takes {wanted}");
    }
    if *exit == Exit::Catch {
        let last = body[block].insts.last().ok_or_else(|| format!("{block} catches but has no instruction"))?;
        require!(!edges[1].args.contains(last), "{block} passes {last} to its handler");
    }
    Ok(())
}
