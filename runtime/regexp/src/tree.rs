//! A parsed pattern. The flags `i`, `m` and `s`, which modifiers may change, are already resolved in each node.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use crate::{Flags, set::CharSet};

/// The `max` of a repetition that has none.
pub const UNBOUNDED: u32 = u32::MAX;

pub struct Tree {
    pub root: Node,
    pub flags: Flags,
    /// Counting the whole match, which is capture 0.
    pub capture_count: u32,
    /// Each name in order of first appearance, with the groups that bear it.
    pub names: Vec<(Vec<u16>, Vec<u32>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assertion {
    InputStart,
    InputEnd,
    LineStart,
    LineEnd,
    /// With `folded`, the long s and the Kelvin sign are word characters.
    WordBoundary {
        negated: bool,
        folded: bool,
    },
}

pub enum Node {
    Char(u32),
    Set(CharSet),
    Assert(Assertion),
    Sequence(Vec<Node>),
    Alternatives(Vec<Node>),
    Capture(u32, Box<Node>),
    Look { behind: bool, negated: bool, body: Box<Node> },
    Backreference { group: u32, ignore_case: bool },
    NamedBackreference { name: Vec<u16>, ignore_case: bool },
    Repeat(Box<Repeat>),
}

pub struct Repeat {
    pub body: Node,
    pub min: u32,
    pub max: u32,
    pub greedy: bool,
    /// The groups within `body`, which each iteration resets.
    pub captures: Range<u32>,
}

impl Node {
    pub fn set(set: CharSet) -> Node {
        set.single().map_or(Node::Set(set), Node::Char)
    }

    pub fn sequence(mut terms: Vec<Node>) -> Node {
        if terms.len() == 1 { terms.remove(0) } else { Node::Sequence(terms) }
    }

    /// `a|[bc]` becomes `[abc]`: each choice would continue from the same state, so their order cannot be seen.
    pub fn alternatives(mut choices: Vec<Node>) -> Node {
        if choices.len() == 1 {
            return choices.remove(0);
        }
        let mut ranges = Vec::new();
        for choice in &choices {
            match choice {
                Node::Char(c) => ranges.push((*c, *c)),
                Node::Set(set) => ranges.extend_from_slice(set.ranges()),
                _ => return Node::Alternatives(choices),
            }
        }
        Node::set(CharSet::new(ranges))
    }

    pub fn may_be_empty(&self) -> bool {
        match self {
            Node::Char(_) | Node::Set(_) => false,
            Node::Assert(_) | Node::Look { .. } | Node::Backreference { .. } | Node::NamedBackreference { .. } => true,
            Node::Sequence(terms) => terms.iter().all(Node::may_be_empty),
            Node::Alternatives(choices) => choices.iter().any(Node::may_be_empty),
            Node::Capture(_, body) => body.may_be_empty(),
            Node::Repeat(repeat) => repeat.min == 0 || repeat.body.may_be_empty(),
        }
    }

    pub fn is_always_empty(&self) -> bool {
        match self {
            Node::Char(_) | Node::Set(_) | Node::Backreference { .. } | Node::NamedBackreference { .. } => false,
            Node::Assert(_) | Node::Look { .. } => true,
            Node::Sequence(nodes) | Node::Alternatives(nodes) => nodes.iter().all(Node::is_always_empty),
            Node::Capture(_, body) => body.is_always_empty(),
            Node::Repeat(repeat) => repeat.max == 0 || repeat.body.is_always_empty(),
        }
    }

    /// Whether every forward match is known to begin with a character outside the set.
    pub fn starts_outside(&self, set: &CharSet) -> bool {
        match self {
            Node::Char(c) => !set.contains(*c),
            Node::Set(own) => !own.ranges().iter().any(|&(first, last)| set.overlaps(first, last)),
            Node::Sequence(terms) => terms.first().is_some_and(|first| first.starts_outside(set)),
            Node::Alternatives(choices) => choices.iter().all(|choice| choice.starts_outside(set)),
            Node::Repeat(repeat) => repeat.min > 0 && repeat.body.starts_outside(set),
            _ => false,
        }
    }

    /// Whether a match is known to begin at the start of the input.
    pub fn is_anchored(&self) -> bool {
        match self {
            Node::Assert(assertion) => *assertion == Assertion::InputStart,
            Node::Sequence(terms) => terms.first().is_some_and(Node::is_anchored),
            Node::Alternatives(choices) => choices.iter().all(Node::is_anchored),
            Node::Capture(_, body) | Node::Look { behind: false, negated: false, body } => body.is_anchored(),
            Node::Repeat(repeat) => repeat.min > 0 && repeat.body.is_anchored(),
            _ => false,
        }
    }
}
