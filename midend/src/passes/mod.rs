//! The passes on one function in high SSA. `pipeline.rs` gives their order.

pub mod across;
pub mod alias;
pub mod callees;
pub mod checks;
pub mod clean;
pub mod constants;
pub mod copies;
pub mod escape;
pub mod flow;
pub mod fold;
pub mod forward;
pub mod globals;
pub mod infer;
pub mod known;
pub mod peel;
pub mod polls;
pub mod prototypes;
pub mod ranges;
pub mod refine;
pub mod shapes;
pub mod signatures;
pub mod splice;
pub mod stores;
pub mod uint32;
pub mod words;
