//! The operands of vector operations.

use super::Selector;
use crate::machine::Inst;
use aotc_ir::Value;
use aotc_ir::low::VectorOp;
use regalloc2::{Operand, RegClass, VReg};

impl Selector<'_> {
    /// Gives the register of the mask, if there is one.
    pub(super) fn vector(&mut self, op: VectorOp, first: Value, second: Value) -> Option<VReg> {
        let second = self.address(second, 0);
        let first = if op.stores() || op == VectorOp::Same {
            let address = self.address(first, 0);
            Some(self.push_address(address))
        } else {
            let pattern = self.reg(first);
            self.out.operands.push(Operand::reg_use(pattern));
            None
        };
        let inst = Inst::Vector { op, first, second: self.push_address(second) };
        if op.stores() {
            self.emit(inst, &[]);
            return None;
        }
        let (temporary, mask) = (self.fresh(RegClass::Float), self.fresh(RegClass::Int));
        self.emit(inst, &[Operand::reg_def(temporary), Operand::reg_def(mask)]);
        Some(mask)
    }
}
