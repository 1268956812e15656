//! Removes what cannot run or cannot matter.

use crate::context::Cx;
use crate::graph;
use aotc_ir::high::Func;

pub fn run(func: &mut Func, cx: &Cx) {
    graph::simplify_cfg(&mut func.body);
    graph::remove_dead_by(&mut func.body, |body, inst| cx.program.effects(body, inst).is_needed());
}
