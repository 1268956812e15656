//! High SSA.
