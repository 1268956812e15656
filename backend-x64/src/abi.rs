//! The registers and the calling convention.
//!
//! No foreign code is ever called, so the convention is our own. Seven integers and eight floats
//! go in registers and the rest on the stack, which is aligned to eight bytes only. An `i32` is
//! zero-extended wherever it passes between functions or blocks.

use regalloc2::{MachineEnv, PReg, PRegSet, RegClass};

const fn gpr(number: usize) -> PReg {
    PReg::new(number, RegClass::Int)
}

pub const fn xmm(number: usize) -> PReg {
    PReg::new(number, RegClass::Float)
}

pub const RAX: PReg = gpr(0);
pub const RCX: PReg = gpr(1);
pub const RDX: PReg = gpr(2);
pub const RBX: PReg = gpr(3);
pub const RSP: PReg = gpr(4);
pub const RBP: PReg = gpr(5);
pub const RSI: PReg = gpr(6);
pub const RDI: PReg = gpr(7);
pub const R8: PReg = gpr(8);
pub const R9: PReg = gpr(9);
pub const R10: PReg = gpr(10);

/// Never allocated, and never live from one machine instruction to the next.
pub const SCRATCH: PReg = gpr(11);
pub const FLOAT_SCRATCH: PReg = xmm(15);

pub const CALLEE_SAVED: [PReg; 6] = [RBX, RBP, gpr(12), gpr(13), gpr(14), gpr(15)];
pub const INTEGER_ARGUMENTS: [PReg; 7] = [RDI, RSI, RDX, RCX, R8, R9, R10];
const FLOAT_ARGUMENTS: usize = 8;
/// Holds the table index of an indirect call.
pub const TABLE_INDEX: PReg = RAX;
/// The number, then the arguments.
pub const SYSCALL_ARGUMENTS: [PReg; 7] = [RAX, RDI, RSI, RDX, R10, R8, R9];

pub const CALLER_SAVED: PRegSet = {
    let mut set = PRegSet::empty().with(RAX).with(RCX).with(RDX).with(RSI).with(RDI).with(R8).with(R9).with(R10);
    let mut number = 0;
    while number < FLOAT_SCRATCH.hw_enc() {
        set.add(xmm(number));
        number += 1;
    }
    set
};

pub fn result_register(class: RegClass) -> PReg {
    if class == RegClass::Int { RAX } else { xmm(0) }
}

#[derive(Clone, Copy)]
pub enum Location {
    Register(PReg),
    /// Bytes above the return address.
    Stack(u32),
}

/// Hands out the locations of a function's arguments, in order.
#[derive(Default)]
pub struct Locations {
    integers: usize,
    floats: usize,
    pub stack_bytes: u32,
}

impl Locations {
    pub fn next(&mut self, class: RegClass) -> Location {
        if class == RegClass::Int && self.integers < INTEGER_ARGUMENTS.len() {
            self.integers += 1;
            Location::Register(INTEGER_ARGUMENTS[self.integers - 1])
        } else if class == RegClass::Float && self.floats < FLOAT_ARGUMENTS {
            self.floats += 1;
            Location::Register(xmm(self.floats - 1))
        } else {
            self.stack_bytes += 8;
            Location::Stack(self.stack_bytes - 8)
        }
    }
}

pub fn machine_env() -> MachineEnv {
    let caller_saved = |class| CALLER_SAVED.into_iter().filter(|reg| reg.class() == class).collect();
    let none = PRegSet::empty();
    MachineEnv {
        preferred_regs_by_class: [caller_saved(RegClass::Int), caller_saved(RegClass::Float), none],
        non_preferred_regs_by_class: [CALLEE_SAVED.into_iter().collect(), none, none],
        scratch_by_class: [Some(SCRATCH), Some(FLOAT_SCRATCH), None],
        fixed_stack_slots: Vec::new(),
    }
}
