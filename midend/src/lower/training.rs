//! Makes a training build tell the kernel what passes each site. Those calls neither collect nor throw.

use super::Lowering;
use crate::profile::Profiling;
use crate::profile::sites::Subject;
use aotc_ir::{Block, Value};

impl Lowering<'_> {
    fn record(&mut self, subject: Subject) {
        let Profiling::Train(training) = &self.cx.options.profiling else { return };
        let Some(number) = training.number(self.cx, self.job.id, subject) else { return };
        let mut args = vec![self.out.i32(number)];
        let (export, value) = match subject {
            Subject::Block(_) => ("training_count", None),
            Subject::Value(value) => ("training_value", Some(value)),
            Subject::Operand(inst, index) => ("training_value", Some(self.high[inst].args[index])),
            Subject::Receiver(inst, _) => ("training_receiver", Some(self.high[inst].args[0])),
        };
        if let Some(value) = value {
            let held = self.get(value);
            args.push(self.out.boxed(held));
        }
        if let Subject::Receiver(_, key) = subject {
            args.push(self.out.key(key));
        }
        self.out.kernel(export, &args);
    }

    pub(super) fn record_block(&mut self, block: Block) {
        self.record(Subject::Block(block));
        self.high[block].params.iter().for_each(|&param| self.record_result(param));
    }

    pub(super) fn record_operands(&mut self, inst: Value) {
        let node = &self.high[inst];
        (0..node.args.len()).for_each(|index| self.record(Subject::operand(node, inst, index)));
    }

    pub(super) fn record_result(&mut self, value: Value) {
        self.record(Subject::Value(value));
    }
}
