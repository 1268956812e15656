//! Facts about single opcodes that both the optimiser and the backends need.

use super::{BinaryOp, LoadKind, StoreKind};

impl BinaryOp {
    /// The comparison with the opposite answer. `<` on floats has none, because of NaN.
    pub fn negated(self) -> Option<BinaryOp> {
        use BinaryOp::*;
        self.partner(&[
            (I32Eq, I32Ne),
            (I32LtS, I32GeS),
            (I32LtU, I32GeU),
            (I32GtS, I32LeS),
            (I32GtU, I32LeU),
            (I64Eq, I64Ne),
            (I64LtS, I64GeS),
            (I64LtU, I64GeU),
            (I64GtS, I64LeS),
            (I64GtU, I64LeU),
            (F32Eq, F32Ne),
            (F64Eq, F64Ne),
        ])
    }

    /// The integer operation that gives the same result with its operands exchanged.
    pub fn mirrored(self) -> Option<BinaryOp> {
        use BinaryOp::*;
        match self {
            I32Add | I32Mul | I32And | I32Or | I32Xor | I32Eq | I32Ne => Some(self),
            I64Add | I64Mul | I64And | I64Or | I64Xor | I64Eq | I64Ne => Some(self),
            _ => self.partner(&[
                (I32LtS, I32GtS),
                (I32LtU, I32GtU),
                (I32LeS, I32GeS),
                (I32LeU, I32GeU),
                (I64LtS, I64GtS),
                (I64LtU, I64GtU),
                (I64LeS, I64GeS),
                (I64LeU, I64GeU),
            ]),
        }
    }

    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        self.operand() != self.result()
            || matches!(self, I32Eq | I32Ne | I32LtS | I32LtU | I32GtS | I32GtU | I32LeS | I32LeU | I32GeS | I32GeU)
    }

    fn partner(self, pairs: &[(BinaryOp, BinaryOp)]) -> Option<BinaryOp> {
        pairs.iter().find_map(|&(a, b)| if self == a { Some(b) } else { (self == b).then_some(a) })
    }
}

impl LoadKind {
    /// How many bytes it reads.
    pub fn width(self) -> u32 {
        use LoadKind::*;
        match self {
            I32Load8S | I32Load8U | I64Load8S | I64Load8U => 1,
            I32Load16S | I32Load16U | I64Load16S | I64Load16U => 2,
            I32Load | F32Load | I64Load32S | I64Load32U => 4,
            I64Load | F64Load => 8,
        }
    }
}

impl StoreKind {
    /// How many bytes it writes.
    pub fn width(self) -> u32 {
        use StoreKind::*;
        match self {
            I32Store8 | I64Store8 => 1,
            I32Store16 | I64Store16 => 2,
            I32Store | F32Store | I64Store32 => 4,
            I64Store | F64Store => 8,
        }
    }
}
