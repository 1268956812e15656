//! Makes the fast bodies.

use crate::context::Cx;
use crate::resume::Point;
use aotc_ir::high::{Func, FuncId};
use std::collections::{BTreeMap, BTreeSet};

pub const PASSES: [&str; 2] = ["speculate", "inline"];

#[derive(Default)]
pub struct FastBodies {
    pub bodies: BTreeMap<FuncId, Func>,
    /// Where their side exits enter each generic body.
    pub points: BTreeMap<FuncId, BTreeSet<Point>>,
}

pub fn fast_bodies(_cx: &mut Cx) -> FastBodies {
    FastBodies::default()
}
