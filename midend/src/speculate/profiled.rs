//! What a profile changes in a fast body, beyond the guesses.

use super::specialise::Specialiser;
use crate::profile::sites::Subject;
use aotc_ir::high::Op;
use aotc_ir::{Terminator, Value};

impl Specialiser<'_> {
    /// Whether the current access met no accessor and no proxy in training.
    pub fn was_always_plain(&self) -> bool {
        let Some((frame, original)) = self.copied_from[self.inst] else { return false };
        let func = self.frames[frame].func;
        let subject = Subject::operand(&self.cx.generic(func).body[original], original, 0);
        let seen = self.sources.prediction.observed.at(func, subject);
        matches!(subject, Subject::Receiver(..)) && seen.is_some_and(|seen| !seen.runs_accessor)
    }

    fn never_ran(&self, inst: Value) -> bool {
        self.copied_from[inst].is_some_and(|(frame, original)| {
            let function = self.sources.prediction.observed.funcs.get(&self.frames[frame].func);
            function.is_some_and(|function| function.unused_insts[original])
        })
    }

    /// Replaces the code that training never reached by side exits, so that it spoils no fact where paths meet.
    ///
    /// A state is at hand before every instruction of the generic body, so a block may be cut at any of them.
    pub fn leave_unused_code(&mut self) {
        if self.sources.prediction.observed.funcs.is_empty() {
            return;
        }
        for block in self.body.blocks.keys() {
            let Some(index) = self.body[block].insts.iter().position(|&inst| self.never_ran(inst)) else { continue };
            (self.inst, self.at.block) = (self.body[block].insts[index], block);
            self.body[block].insts.truncate(index);
            self.guard(Op::SideExit, &[]);
            self.body[block].term = Terminator::default();
            self.body[block].cold |= index == 0;
        }
    }
}
