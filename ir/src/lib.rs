//! aotc's SSA form, at both levels.
//!
//! [`high`] has JavaScript's operations and [`low`] has a machine's. They share the graph in
//! [`Body`] and the analyses over it. This crate knows no syntax tree and no instruction encoding.

mod body;
mod cfg;
pub mod high;
mod liveness;
pub mod low;
pub mod text;
pub mod verify;

pub use body::{Args, Block, BlockData, Body, Edge, Exit, Level, Node, Terminator, Value};
pub use cfg::{Cfg, Loop, LoopId};
pub use liveness::{Liveness, ValueSet};
