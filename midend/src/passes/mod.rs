//! The passes on one function in high SSA. `pipeline.rs` gives their order.

pub mod clean;
pub mod fold;
pub mod globals;
pub mod infer;
pub mod polls;
pub mod ranges;
pub mod refine;
pub mod splice;
