//! Turns each block into code for the operand stack.
//!
//! ```text
//! v2 = i32.load v0                 get v0, i32.load, tee v2,
//! v3 = i32.add v2, v1        =>    get v1, i32.add,
//! i32.store v3, v2                 get v2, i32.store
//! ```
//!
//! A block is built from its end. An instruction sinks to its first use, where it needs no `get`,
//! unless that would take a read past a write that may touch it, or a write past any access to memory. Constants are
//! written out at each use.

use aotc_ir::low::{Body, Op};
use aotc_ir::{Block, Cfg, Value};
use cranelift_entity::SecondaryMap;

/// How many stores a load may sink past.
const MAX_PASSED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Runs the instruction on the top of the stack.
    Run(Value),
    Get(Value),
    Set(Value),
    Tee(Value),
    Drop,
}

/// Each block's steps, which leave the operand of its terminator on the stack.
pub type Code = SecondaryMap<Block, Vec<Step>>;

/// The step that pushes a value which is a constant or lives in a local.
pub fn fetch(body: &Body, value: Value) -> Step {
    if is_constant(body, value) { Step::Run(value) } else { Step::Get(value) }
}

pub fn is_constant(body: &Body, value: Value) -> bool {
    matches!(body[value].op, Op::Const(_))
}

pub fn schedule(body: &Body, cfg: &Cfg) -> Code {
    let mut scheduler = Scheduler {
        body,
        uses: SecondaryMap::with_capacity(body.nodes.len()),
        waiting: SecondaryMap::with_capacity(body.nodes.len()),
        writes: Vec::new(),
        accesses: Vec::new(),
        steps: Vec::new(),
        operands: Vec::new(),
    };
    for &block in &cfg.order {
        let data = &body[block];
        for used in data.insts.iter().flat_map(|&inst| body[inst].args.iter().copied()).chain(data.term.uses()) {
            scheduler.uses[used] += 1;
        }
    }
    let mut code = Code::with_capacity(body.blocks.len());
    for &block in &cfg.order {
        code[block] = scheduler.block(block);
    }
    code
}

/// An instruction of the current block that has no place yet.
#[derive(Clone, Copy)]
struct Waiting {
    position: u32,
    /// Its uses in the block that have no place yet either.
    uses_left: u32,
}

struct Scheduler<'a> {
    body: &'a Body,
    uses: SecondaryMap<Value, u32>,
    waiting: SecondaryMap<Value, Option<Waiting>>,
    /// The block's instructions with side effects, and those that touch memory at all, in order.
    writes: Vec<Value>,
    accesses: Vec<Value>,
    /// In reverse.
    steps: Vec<Step>,
    operands: Vec<Value>,
}

impl Scheduler<'_> {
    fn block(&mut self, block: Block) -> Vec<Step> {
        let (body, data) = (self.body, &self.body[block]);
        let insts = || data.insts.iter().copied().filter(|&inst| !is_constant(body, inst));
        self.writes.clear();
        self.accesses.clear();
        for (position, inst) in insts().enumerate() {
            self.waiting[inst] = Some(Waiting { position: position as u32, uses_left: 0 });
            let op = body[inst].op;
            self.writes.extend(op.has_side_effects().then_some(inst));
            self.accesses.extend((op.has_side_effects() || op.reads_memory()).then_some(inst));
        }
        for used in insts().flat_map(|inst| body[inst].args.iter().copied()).chain(data.term.operand) {
            if let Some(waiting) = &mut self.waiting[used] {
                waiting.uses_left += 1;
            }
        }
        self.operands.extend(data.term.operand);
        self.place_operands();
        for inst in insts().rev() {
            if self.waiting[inst].is_none() {
                continue;
            }
            if self.uses[inst] > 0 {
                self.set(inst);
            } else if body[inst].ty != aotc_ir::low::Type::Void {
                self.steps.push(Step::Drop);
            }
            self.place(inst);
            self.place_operands();
        }
        self.steps.drain(..).rev().collect()
    }

    fn set(&mut self, value: Value) {
        match self.steps.last_mut() {
            Some(next) if *next == Step::Get(value) => *next = Step::Tee(value),
            _ => self.steps.push(Step::Set(value)),
        }
    }

    fn place(&mut self, inst: Value) {
        self.waiting[inst] = None;
        self.steps.push(Step::Run(inst));
        let node = &self.body[inst];
        let first = self.operands.len();
        self.operands.extend_from_slice(&node.args);
        // Wasm wants the test and the callee last.
        if matches!(node.op, Op::Select | Op::CallIndirect) {
            self.operands[first..].rotate_left(1);
        }
    }

    fn place_operands(&mut self) {
        while let Some(value) = self.operands.pop() {
            let sinks = self.waiting[value].as_mut().is_some_and(|waiting| {
                waiting.uses_left -= 1;
                waiting.uses_left == 0
            });
            if sinks && self.can_sink(value) {
                self.steps.extend((self.uses[value] > 1).then_some(Step::Tee(value)));
                self.place(value);
            } else {
                self.steps.push(fetch(self.body, value));
            }
        }
    }

    /// Whatever is still waiting will run before `inst`, so nothing later that conflicts may be waiting.
    fn can_sink(&mut self, inst: Value) -> bool {
        let conflicts = match self.body[inst].op {
            op if op.has_side_effects() => &mut self.accesses,
            op if op.reads_memory() => &mut self.writes,
            _ => return true,
        };
        while conflicts.pop_if(|last| self.waiting[*last].is_none()).is_some() {}
        let position = |value: Value| self.waiting[value].map(|waiting| waiting.position);
        let mut later =
            conflicts.iter().rev().take_while(|&&other| position(other).is_none_or(|at| Some(at) > position(inst)));
        let is_harmless = |other: Value| position(other).is_none() || is_beside(self.body, inst, other);
        later.by_ref().take(MAX_PASSED).all(|&other| is_harmless(other)) && later.next().is_none()
    }
}

/// Whether a load and a store use different bytes from one address, as those of a frame's slots do.
fn is_beside(body: &Body, load: Value, store: Value) -> bool {
    let (Op::Load(read, from), Op::Store(written, to)) = (body[load].op, body[store].op) else { return false };
    body[load].args[0] == body[store].args[0] && (from + read.width() <= to || to + written.width() <= from)
}
