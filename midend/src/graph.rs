//! Clean-ups of the graph that hold at both levels, since they never look at an opcode.
//!
//! Each step keeps the order of instructions along every path, and keeps definitions above their
//! uses. A block that ends in [`Exit::Catch`] never gains an instruction.

use aotc_ir::{Block, BlockData, Body, Edge, Exit, Level, Node, Terminator, Value};
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap};
use smallvec::SmallVec;

/// Values that stand for other values, to be rewritten in one sweep.
#[derive(Default)]
pub struct Aliases {
    target: SecondaryMap<Value, PackedOption<Value>>,
    any: bool,
}

impl Aliases {
    pub fn set(&mut self, old: Value, new: Value) {
        self.target[old] = new.into();
        self.any = true;
    }

    pub fn resolve(&mut self, mut value: Value) -> Value {
        let mut root = value;
        while let Some(next) = self.target[root].expand() {
            root = next;
        }
        while value != root {
            value = std::mem::replace(&mut self.target[value], root.into()).unwrap();
        }
        root
    }

    /// Returns whether there was any alias.
    pub fn apply<O: Level>(mut self, body: &mut Body<O>) -> bool {
        if self.any {
            body.map_uses(|value| self.resolve(value));
        }
        self.any
    }
}

/// For each block, the edges that lead to it, as their source and their index there.
pub type Incoming = SecondaryMap<Block, SmallVec<[(Block, u32); 2]>>;

pub fn incoming_edges<O: Level>(body: &Body<O>, order: &[Block]) -> Incoming {
    let mut incoming = Incoming::with_capacity(body.blocks.len());
    for &block in order {
        for (index, next) in body[block].term.successors().enumerate() {
            incoming[next].push((block, index as u32));
        }
    }
    incoming
}

/// Removes unreachable blocks, needless parameters, needless branches and needless jumps.
pub fn simplify_cfg<O: Level>(body: &mut Body<O>) {
    loop {
        let order = clear_unreachable(body);
        let incoming = incoming_edges(body, &order);
        remove_redundant_params(body, &order, &incoming);
        merge_blocks(body, &order, &incoming);
        if !(bypass_empty_blocks(body, &order) | remove_needless_choices(body, &order)) {
            return;
        }
    }
}

/// Empties the blocks that the entry does not reach, and returns the rest in reverse postorder.
fn clear_unreachable<O: Level>(body: &mut Body<O>) -> Vec<Block> {
    let order = body.reverse_postorder();
    let mut reached = SecondaryMap::<Block, bool>::with_capacity(body.blocks.len());
    for &block in &order {
        reached[block] = true;
    }
    for (_, data) in body.blocks.iter_mut().filter(|(block, _)| !reached[*block]) {
        *data = BlockData::default();
    }
    order
}

/// A parameter that only ever receives one other value is that value.
fn remove_redundant_params<O: Level>(body: &mut Body<O>, order: &[Block], incoming: &Incoming) {
    let mut aliases = Aliases::default();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in &order[1..] {
            for (index, &param) in body[block].params.iter().enumerate() {
                if aliases.resolve(param) != param {
                    continue;
                }
                let mut sources = incoming[block]
                    .iter()
                    .map(|&(from, edge)| aliases.resolve(body[from].term.edges[edge as usize].args[index]))
                    .filter(|&source| source != param);
                if let Some(only) = sources.next().filter(|&first| sources.all(|source| source == first)) {
                    aliases.set(param, only);
                    changed = true;
                }
            }
        }
    }
    retain_params(body, order, incoming, |param| aliases.resolve(param) == param);
    aliases.apply(body);
}

fn retain_params<O: Level>(
    body: &mut Body<O>,
    order: &[Block],
    incoming: &Incoming,
    mut keep: impl FnMut(Value) -> bool,
) {
    for &block in &order[1..] {
        if body[block].params.iter().all(|&param| keep(param)) {
            continue;
        }
        let params = std::mem::take(&mut body[block].params);
        for &(from, edge) in &incoming[block] {
            let mut receivers = params.iter();
            body[from].term.edges[edge as usize].args.retain(|_| receivers.next().is_some_and(|&param| keep(param)));
        }
        body[block].params = params.into_iter().filter(|&param| keep(param)).collect();
    }
}

/// Relies on blocks with one incoming edge having lost their parameters.
fn merge_blocks<O: Level>(body: &mut Body<O>, order: &[Block], incoming: &Incoming) {
    for &block in order {
        while body[block].term.exit == Exit::Jump {
            let next = body[block].term.edges[0].to;
            if incoming[next].len() != 1 || body[next].term.exit == Exit::Catch {
                break;
            }
            let tail = std::mem::take(&mut body[next]);
            let head = &mut body[block];
            head.cold |= tail.cold && head.insts.is_empty() && block != Block::ENTRY;
            head.insts.extend(tail.insts);
            head.term = tail.term;
        }
    }
}

/// Sends edges past blocks that do nothing but jump.
fn bypass_empty_blocks<O: Level>(body: &mut Body<O>, order: &[Block]) -> bool {
    let is_empty = |data: &BlockData| data.insts.is_empty() && data.term.exit == Exit::Jump;
    let mut bypassed = SecondaryMap::<Block, bool>::new();
    let mut owner = SecondaryMap::<Value, PackedOption<Block>>::new();
    let (mut any, mut any_params) = (false, false);
    let mut seen = SecondaryMap::<Block, bool>::with_capacity(body.blocks.len());
    for &block in &order[1..] {
        seen[block] = true;
        if !is_empty(&body[block]) {
            continue;
        }
        // Every cycle has a backward jump. Keeping those that lead to empty blocks keeps endless loops.
        let next = body[block].term.edges[0].to;
        if !(seen[next] && is_empty(&body[next])) {
            (bypassed[block], any) = (true, true);
            for &param in &body[block].params {
                (owner[param], any_params) = (block.into(), true);
            }
        }
    }
    if !any {
        return false;
    }
    // A block must stay if its parameters are used below it.
    for &block in order.iter().filter(|_| any_params) {
        let data = &body[block];
        for used in data.insts.iter().flat_map(|&inst| body[inst].args.iter().copied()).chain(data.term.uses()) {
            if let Some(home) = owner[used].expand().filter(|&home| home != block) {
                bypassed[home] = false;
            }
        }
    }
    let mut changed = false;
    for &block in order.iter().rev() {
        for index in 0..body[block].term.edges.len() {
            while bypassed[body[block].term.edges[index].to] {
                let edge = &body[block].term.edges[index];
                let (params, onward) = (&body[edge.to].params, &body[edge.to].term.edges[0]);
                let passed = |&arg: &Value| params.iter().position(|&p| p == arg).map_or(arg, |at| edge.args[at]);
                body[block].term.edges[index] = Edge { to: onward.to, args: onward.args.iter().map(passed).collect() };
                changed = true;
            }
        }
    }
    changed
}

fn remove_needless_choices<O: Level>(body: &mut Body<O>, order: &[Block]) -> bool {
    let mut changed = false;
    for &block in order {
        let BlockData { insts, term, .. } = &mut body[block];
        let needless = match term.exit {
            Exit::Branch | Exit::Switch => term.edges.iter().all(|edge| *edge == term.edges[0]),
            Exit::Catch => insts.is_empty(),
            Exit::Jump | Exit::Return | Exit::Unreachable => false,
        };
        if needless {
            *term = Terminator::jump(term.edges[0].clone());
            changed = true;
        }
    }
    changed
}

/// Removes the instructions and parameters on which nothing that must be kept depends.
///
/// The entry keeps its parameters. A catch whose instruction goes becomes a jump.
pub fn remove_dead<O: Level>(body: &mut Body<O>, must_keep: impl Fn(&Node<O>) -> bool) {
    remove_dead_by(body, |body, inst| must_keep(&body[inst]));
}

/// Like [`remove_dead`], for a test that needs to see the operands too.
pub fn remove_dead_by<O: Level>(body: &mut Body<O>, must_keep: impl Fn(&Body<O>, Value) -> bool) {
    let order = clear_unreachable(body);
    let incoming = incoming_edges(body, &order);
    let mut position = SecondaryMap::<Value, Option<(Block, u32)>>::new();
    let mut pending = Vec::new();
    for &block in &order {
        let data = &body[block];
        for (index, &param) in data.params.iter().enumerate() {
            position[param] = Some((block, index as u32));
        }
        pending.extend(data.insts.iter().copied().filter(|&inst| must_keep(body, inst)).chain(data.term.operand));
    }
    let mut live = SecondaryMap::<Value, bool>::with_capacity(body.nodes.len());
    while let Some(value) = pending.pop() {
        if std::mem::replace(&mut live[value], true) {
            continue;
        }
        match position[value] {
            Some((block, index)) => pending.extend(
                incoming[block].iter().map(|&(from, edge)| body[from].term.edges[edge as usize].args[index as usize]),
            ),
            None => pending.extend_from_slice(&body[value].args),
        }
    }
    retain_params(body, &order, &incoming, |param| live[param]);
    let mut lost_edges = false;
    for &block in &order {
        let BlockData { insts, term, .. } = &mut body[block];
        if term.exit == Exit::Catch && !insts.last().is_some_and(|&last| live[last]) {
            *term = Terminator::jump(term.edges[0].clone());
            lost_edges = true;
        }
        insts.retain(|&inst| live[inst]);
    }
    if lost_edges {
        clear_unreachable(body);
    }
}

/// Renumbers the blocks and values that the entry reaches, and frees the rest.
pub fn compact<O: Level>(body: &mut Body<O>) {
    let order = body.reverse_postorder();
    let count = order.iter().map(|&block| body[block].params.len() + body[block].insts.len()).sum();
    let mut dense = Body { nodes: PrimaryMap::with_capacity(count), blocks: PrimaryMap::with_capacity(order.len()) };
    let mut blocks = SecondaryMap::<Block, PackedOption<Block>>::with_capacity(body.blocks.len());
    let mut values = SecondaryMap::<Value, PackedOption<Value>>::with_capacity(body.nodes.len());
    for block in order {
        let mut data = std::mem::take(&mut body[block]);
        for value in data.params.iter_mut().chain(&mut data.insts) {
            let node = &mut body[*value];
            let moved = dense.nodes.push(Node { args: std::mem::take(&mut node.args), ..*node });
            values[std::mem::replace(value, moved)] = moved.into();
        }
        data.insts.shrink_to_fit();
        blocks[block] = dense.blocks.push(data).into();
    }
    dense.map_uses(|value| values[value].unwrap());
    for edge in dense.blocks.values_mut().flat_map(|data| &mut data.term.edges) {
        edge.to = blocks[edge.to].unwrap();
    }
    *body = dense;
}

#[cfg(test)]
mod tests {
    use super::{remove_dead, simplify_cfg};
    use aotc_ir::high::Op;
    use aotc_ir::{text, verify};

    /// Cleans up a function of two parameters, in which only stores have effects.
    fn cleaned(lines: &[&str]) -> Vec<String> {
        let mut program = text::parse_high(&format!("func @f {{\nb0(v0, v1):\n{}\n}}", lines.join("\n"))).unwrap();
        let func = program.funcs.values_mut().next().unwrap();
        remove_dead(&mut func.body, |node| matches!(node.op, Op::SetNamed(..)));
        simplify_cfg(&mut func.body);
        verify::high(func).unwrap();
        let text = text::high_program(&program).replace(" : value", "").replace(": value", "");
        text.lines().skip(2).take_while(|&line| line != "}").map(|line| line.trim().to_owned()).collect()
    }

    #[test]
    fn a_diamond_that_passes_one_value_collapses() {
        let code = ["branch v0, b1, b2", "b1:", "jump b3(v1)", "b2:", "jump b3(v1)", "b3(v2):", "return v2"];
        assert_eq!(cleaned(&code), ["return v1"]);
    }

    #[test]
    fn a_loop_loses_unchanged_and_unused_parameters() {
        let code = ["jump b1(v0, v1)", "b1(v2, v3):", "v4 = not v3", "branch v2, b1(v2, v4), b2", "b2:", "return v2"];
        assert_eq!(cleaned(&code), ["jump b1", "b1:", "branch v0, b1, b2", "b2:", "return v0"]);
    }

    #[test]
    fn an_endless_loop_of_jumps_stays() {
        let code = ["branch v0, b1, b2", "b1:", "jump b2", "b2:", "jump b1"];
        assert_eq!(cleaned(&code), ["jump b1", "b1:", "jump b1"]);
    }

    #[test]
    fn a_catch_gains_no_instruction() {
        let store = "set[\"x\", true] v0, v1";
        let code = [store, "jump b1", "b1:", store, "catch b2, b3", "b2:", "return v0", "b3:", "return v1"];
        assert_eq!(cleaned(&code), code);
    }

    #[test]
    fn a_catch_goes_with_its_instruction() {
        let code = ["v2 = not v0", "v3 = get[\"x\"] v0", "catch b1, b2", "b1:", "return v2", "b2:", "return v1"];
        assert_eq!(cleaned(&code), ["v2 = not v0", "return v2"]);
    }
}
