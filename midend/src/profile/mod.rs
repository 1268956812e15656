//! Profiles: what a training run met, as guesses for a later build.
//!
//! A training build has only generic bodies, which tell the kernel what passes each of their `sites`.
//! `training` turns the kernel's records into a [`Profile`], in which nothing depends on that build's
//! numbering. `observed` finds its functions and sites again in the program that is being compiled.
//!
//! Invariant: a profile only ever chooses guards and side exits, so a wrong one costs speed and nothing else.

mod names;
pub(crate) mod observed;
pub(crate) mod sites;
mod training;

pub(crate) use names::hash;
pub use training::Training;

use aotc_ir::high::Program;
use aotc_layout::{cell, profile};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub enum Profiling {
    #[default]
    Off,
    /// Makes a program that records. It has no fast bodies.
    Train(Arc<Training>),
    Use(Arc<Profile>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub layouts: Vec<Layout>,
    /// All of the program's, whether they ran or not.
    pub functions: Vec<Function>,
    /// By the hash of each regular expression that could have machine code, how often it searched Latin-1 text.
    pub patterns: BTreeMap<u64, u32>,
}

/// The properties of an ordinary object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub keys: Vec<String>,
    pub room: Room,
}

/// What decides how many properties an object holds inline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Room<F = usize> {
    Slots(u8),
    /// This function, as `new.target`. A profile has its index.
    Constructor(F),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Function {
    /// Its file's path within the project or from the name of its package on.
    pub file: String,
    /// For people to read.
    pub name: String,
    /// Of its text. Functions of one file that have the same text are told apart by their order.
    pub hash: u64,
    pub calls: u32,
    /// How often each stretch of straight code ran. That of a loop's head counts its trips.
    pub blocks: BTreeMap<String, u32>,
    pub sites: BTreeMap<String, Site>,
    /// The inline capacity that each object literal had. The layouts hold only if it has that again.
    pub literals: BTreeMap<String, u8>,
}

/// What one operand or result was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Site {
    pub count: u32,
    /// A set of the numbers that [`kind_names`] gives.
    pub kinds: u128,
    /// How often it was a Number but no integer.
    pub fractions: u32,
    pub callees: Vec<(Callee, u32)>,
    /// Of a receiver, by their indices. One that is listed twice came with two prototypes.
    pub layouts: Vec<(usize, u32)>,
    /// How often it was a function, or an ordinary receiver, that those lists leave out.
    pub others: u32,
    pub getter: Option<Callee>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Callee {
    /// By its index.
    Function(usize),
    /// Such as `ArrayPrototype.push`.
    Builtin(String),
}

/// Each kind of value that a site tells apart, with its number.
pub fn kind_names() -> impl Iterator<Item = (&'static str, u8)> {
    let objects = cell::kind::NAMES.iter().copied().filter(|&(_, kind)| kind >= cell::kind::FIRST_OBJECT);
    profile::kind::NAMES.into_iter().zip(0..).chain(objects)
}

impl Profile {
    /// How many of the functions that ran the program no longer has, and how many ran.
    pub fn staleness(&self, program: &Program) -> (usize, usize) {
        let found = names::find_functions(self, program);
        let ran = || self.functions.iter().zip(&found).filter(|(function, _)| function.calls > 0);
        (ran().filter(|(_, id)| id.is_none()).count(), ran().count())
    }
}
