//! Everything that the midend does to low SSA: lifting the kernel, optimising and linking.
//!
//! Nothing here knows about JavaScript. The one entry point is [`Linker`].

mod bits;
mod boundary;
mod branches;
mod compress;
mod evaluate;
mod finish;
mod fold;
mod halves;
mod inline;
mod kernel;
mod lift;
mod link;
mod merge;
mod pack;
mod peephole;
mod place;
mod simplify;
mod tables;
mod tails;
#[cfg(test)]
mod tests;
mod thread;

pub use link::{Contents, LinkOptions, Linker, Part};
pub use pack::MIN_PACKED_BYTES;
