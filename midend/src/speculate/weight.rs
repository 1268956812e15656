//! Estimates how much code inlining a function brings, with all that would be inlined into it in turn.

use super::Sources;
use crate::predict::{View, guess};
use aotc_ir::high::{FuncId, Op};
use aotc_ir::{Cfg, Value};

/// A call that stays a call, with its rooting and the side exit after it.
const CALL: usize = 12;
/// A store, and the side exit after it.
const STORE: usize = 3;
/// A callee up to this weight is inlined wherever it is called.
pub const LIGHT: usize = 64;

impl Sources<'_> {
    /// `None` if it is above the limit, or cannot be inlined.
    pub fn weight(&self, code: FuncId, view: &View, limit: usize) -> Option<usize> {
        let func = self.cx.generic(code);
        if view.is_empty() || func.runs_once || func.body.size() > 8 * limit || !self.gains_from_inlining(code, view) {
            return None;
        }
        let mut weight = 1;
        for (block, data) in &func.body.blocks {
            let runs = !data.cold && self.prediction.reaches(view, block);
            for &inst in &data.insts {
                weight += match func.body[inst].op {
                    Op::Suspend => return None,
                    Op::Const(_) | Op::Assume(_) | Op::Likely | Op::IsType(_) | Op::Truthy | Op::ConstructResult => 0,
                    _ if !runs => 0,
                    Op::Call(_) | Op::CallKnown(_) | Op::Construct | Op::CallRoutine(_) | Op::Apply(_) => {
                        let inner = |callee| {
                            let view = self.prediction.callee_view(view, inst, callee);
                            self.weight(callee, &view, LIGHT.min(limit.saturating_sub(weight + 1)))
                        };
                        match self.prediction.callees_of(view, inst)[..] {
                            [callee] if callee != code => inner(callee).unwrap_or(CALL),
                            _ => CALL,
                        }
                    }
                    Op::SetNamed(..) | Op::DefineNamed(_) | Op::SetKeyed(_) | Op::StoreSlot(_) => STORE,
                    _ => 1,
                };
                if weight > limit {
                    return None;
                }
            }
        }
        Some(weight)
    }

    /// Some built-ins only hand on to a method of their argument, which is of no use unless that is known.
    pub fn gains_from_inlining(&self, code: FuncId, view: &View) -> bool {
        let func = self.cx.generic(code);
        let is_known = |&formal: &Value| {
            let guess = self.prediction.guess(view, formal);
            !guess.has(guess::UNKNOWN) && (guess.things.len() <= 1 || guess.things.iter().all(|it| it.is_array()))
        };
        !func.needs_known_arguments || func.formals().iter().all(is_known)
    }

    pub fn has_loop(&self, code: FuncId) -> bool {
        !Cfg::new(&self.cx.generic(code).body).loops.is_empty()
    }
}
