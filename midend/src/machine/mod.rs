//! Everything that the midend does to low SSA: lifting the kernel, optimising and linking.
//!
//! Nothing here knows about JavaScript. The one entry point is [`Linker`].

mod bits;
mod evaluate;
mod fold;
mod inline;
mod kernel;
mod lift;
mod link;
mod peephole;
mod place;
mod simplify;
#[cfg(test)]
mod tests;
mod thread;

pub use link::{LinkOptions, Linker};
