//! Turns the tree into a list of instructions for a backtracking machine.
//!
//! The machine has a position and registers: two for each capture, then loop counters and saved positions. Writes to
//! registers are undone on backtracking. Targets here are indices into the list.

use alloc::vec::Vec;

use crate::set::CharSet;
use crate::tree::{Assertion, Node, Repeat, Tree, UNBOUNDED};

#[derive(Clone)]
pub enum Inst {
    Match,
    /// One code unit, forwards.
    Unit(u32),
    /// One member of the set.
    Set {
        set: CharSet,
        backward: bool,
    },
    /// From `min` to `max` members, forwards; as many as possible first.
    Run {
        set: CharSet,
        min: u32,
        max: u32,
    },
    /// At the head of a lazy loop: passes over members for as long as the code at `exit` could not match.
    Skip {
        set: CharSet,
        exit: usize,
    },
    Assert(Assertion),
    Jump(usize),
    /// Goes to `first`, and to `second` if that fails.
    Fork {
        first: usize,
        second: usize,
    },
    SavePosition(u32),
    /// Unsets the registers from `first` up to `end`.
    Clear {
        first: u32,
        end: u32,
    },
    /// Fails if the position is the one saved in the register.
    Progress(u32),
    Zero(u32),
    Increment(u32),
    JumpIfBelow {
        register: u32,
        limit: u32,
        target: usize,
    },
    /// Starts a lookaround, which goes on at `exit`. The register keeps the height of the backtrack stack.
    Look {
        register: u32,
        negated: bool,
        exit: usize,
    },
    LookEnd(u32),
    Backreference {
        group: u32,
        ignore_case: bool,
        backward: bool,
    },
}

pub struct Code {
    pub insts: Vec<Inst>,
    pub register_count: u32,
}

struct Emitter<'a> {
    tree: &'a Tree,
    code: Code,
    backward: bool,
}

pub fn emit(tree: &Tree) -> Code {
    let code = Code { insts: Vec::new(), register_count: 2 * tree.capture_count };
    let mut emitter = Emitter { tree, code, backward: false };
    emitter.node(&tree.root);
    emitter.push(Inst::Match);
    emitter.code
}

impl Emitter<'_> {
    fn here(&self) -> usize {
        self.code.insts.len()
    }

    fn push(&mut self, inst: Inst) {
        self.code.insts.push(inst);
    }

    /// Leaves room for an instruction whose target is not known yet.
    fn reserve(&mut self) -> usize {
        self.push(Inst::Match);
        self.here() - 1
    }

    fn register(&mut self) -> u32 {
        self.code.register_count += 1;
        self.code.register_count - 1
    }

    fn node(&mut self, node: &Node) {
        let backward = self.backward;
        match node {
            Node::Char(c) => self.character(*c),
            Node::Set(set) => self.push(Inst::Set { set: set.clone(), backward }),
            Node::Assert(assertion) => self.push(Inst::Assert(*assertion)),
            Node::Sequence(terms) if backward => terms.iter().rev().for_each(|term| self.node(term)),
            Node::Sequence(terms) => terms.iter().for_each(|term| self.node(term)),
            Node::Alternatives(choices) => self.alternatives(&choices.iter().collect::<Vec<_>>()),
            Node::Capture(group, body) => {
                self.push(Inst::SavePosition(2 * group + u32::from(backward)));
                self.node(body);
                self.push(Inst::SavePosition(2 * group + u32::from(!backward)));
            }
            &Node::Look { behind, negated, ref body } => {
                let (register, start) = (self.register(), self.reserve());
                self.backward = behind;
                self.node(body);
                self.backward = backward;
                self.push(Inst::LookEnd(register));
                self.code.insts[start] = Inst::Look { register, negated, exit: self.here() };
            }
            &Node::Backreference { group, ignore_case } => {
                self.push(Inst::Backreference { group, ignore_case, backward })
            }
            // At most one bearer of a name is set, and a reference to the others matches nothing.
            &Node::NamedBackreference { ref name, ignore_case } => {
                for &group in self.tree.names.iter().filter(|entry| entry.0 == *name).flat_map(|entry| &entry.1) {
                    self.push(Inst::Backreference { group, ignore_case, backward });
                }
            }
            Node::Repeat(repeat) => self.repeat(repeat),
        }
    }

    fn character(&mut self, c: u32) {
        let may_split_pair = self.tree.flags.either_unicode() && (0xD800..0xE000).contains(&c);
        if self.backward || may_split_pair {
            self.push(Inst::Set { set: CharSet::range(c, c), backward: self.backward });
        } else if c > 0xFFFF {
            self.push(Inst::Unit(0xD7C0 + (c >> 10)));
            self.push(Inst::Unit(0xDC00 + (c & 0x3FF)));
        } else {
            self.push(Inst::Unit(c));
        }
    }

    fn alternatives(&mut self, choices: &[&Node]) {
        let Some((last, others)) = choices.split_last() else { return };
        let mut exits = Vec::new();
        for choice in others {
            let fork = self.reserve();
            self.node(choice);
            exits.push(self.reserve());
            self.code.insts[fork] = Inst::Fork { first: fork + 1, second: self.here() };
        }
        self.node(last);
        for exit in exits {
            self.code.insts[exit] = Inst::Jump(self.here());
        }
    }

    fn repeat(&mut self, repeat: &Repeat) {
        let &Repeat { mut min, mut max, greedy, .. } = repeat;
        if repeat.body.is_always_empty() {
            // Optional iterations fail for being empty, and required ones all do the same.
            min = min.min(1);
            max = min;
        }
        let single = match &repeat.body {
            Node::Char(c) if !self.backward => Some(CharSet::range(*c, *c)),
            Node::Set(set) if !self.backward => Some(set.clone()),
            _ => None,
        };
        match single {
            _ if max == 0 => {}
            _ if (min, max) == (1, 1) => self.node(&repeat.body),
            Some(set) if greedy || min == max => self.push(Inst::Run { set, min, max }),
            Some(set) if max == UNBOUNDED => self.lazy_run(set, min),
            _ => match self.split_choices(repeat) {
                Some((set, others)) => self.loop_around_run(set, &others, min),
                None => self.general_loop(repeat, min, max),
            },
        }
    }

    /// For a greedy `(?:S|B)*` or `+` where no `B` can start with a member of the set `S`: those two parts.
    fn split_choices<'n>(&self, repeat: &'n Repeat) -> Option<(&'n CharSet, Vec<&'n Node>)> {
        let Repeat { body: Node::Alternatives(choices), min: 0 | 1, max: UNBOUNDED, greedy: true, captures } = repeat
        else {
            return None;
        };
        let index = choices.iter().position(|choice| matches!(choice, Node::Set(_)))?;
        let Node::Set(set) = &choices[index] else { return None };
        let others: Vec<&Node> = choices[..index].iter().chain(&choices[index + 1..]).collect();
        let separate = others.iter().all(|other| other.starts_outside(set));
        (separate && captures.is_empty() && !self.backward).then_some((set, others))
    }

    /// `(?:S|B)*` as `S*(?:BS*)*`, which tries the same ends in the same order with no choice for each character.
    fn loop_around_run(&mut self, set: &CharSet, others: &[&Node], min: u32) {
        if min == 1 {
            self.push(Inst::Fork { first: self.here() + 1, second: self.here() + 4 });
            self.push(Inst::Set { set: set.clone(), backward: false });
        }
        let head = self.here();
        self.push(Inst::Run { set: set.clone(), min: 0, max: UNBOUNDED });
        let fork = self.reserve();
        self.alternatives(others);
        self.push(Inst::Jump(head));
        self.code.insts[fork] = Inst::Fork { first: fork + 1, second: self.here() };
    }

    fn lazy_run(&mut self, set: CharSet, min: u32) {
        if min > 0 {
            self.push(Inst::Run { set: set.clone(), min, max: min });
        }
        let (head, exit) = (self.here(), self.here() + 4);
        self.push(Inst::Skip { set: set.clone(), exit });
        self.push(Inst::Fork { first: exit, second: head + 2 });
        self.push(Inst::Set { set, backward: false });
        self.push(Inst::Jump(head));
    }

    /// ECMA-262 RepeatMatcher. A counter is kept only where the shape of the code cannot do the counting.
    fn general_loop(&mut self, repeat: &Repeat, min: u32, max: u32) {
        let start = repeat.body.may_be_empty().then(|| self.register());
        let counted = min > 1 || (max > 1 && max != UNBOUNDED) || (min == 1 && start.is_some());
        let counter = counted.then(|| self.register());
        if let Some(register) = counter {
            self.push(Inst::Zero(register));
        }
        // The test follows the body, so that an iteration takes no jump.
        let entry = (min == 0).then(|| self.reserve());
        let body = self.here();
        self.iteration(repeat, min, start, counter);
        let fork = |exit| {
            let (first, second) = if repeat.greedy { (body, exit) } else { (exit, body) };
            Inst::Fork { first, second }
        };
        if let Some(register) = counter {
            self.push(Inst::Increment(register));
            self.push(Inst::JumpIfBelow { register, limit: min, target: body });
            self.push(Inst::JumpIfBelow { register, limit: max, target: self.here() + 2 });
            self.push(Inst::Jump(self.here() + 2));
        }
        if counted || max > 1 {
            self.push(fork(self.here() + 1));
        }
        if let Some(entry) = entry {
            self.code.insts[entry] = fork(self.here());
        }
    }

    fn iteration(&mut self, repeat: &Repeat, min: u32, start: Option<u32>, counter: Option<u32>) {
        if let Some(start) = start {
            self.push(Inst::SavePosition(start));
        }
        if repeat.max > 1 && !repeat.captures.is_empty() {
            self.push(Inst::Clear { first: 2 * repeat.captures.start, end: 2 * repeat.captures.end });
        }
        self.node(&repeat.body);
        if let Some(start) = start {
            // Only the iterations beyond the minimum have to advance.
            if let Some(register) = counter {
                self.push(Inst::JumpIfBelow { register, limit: min, target: self.here() + 2 });
            }
            self.push(Inst::Progress(start));
        }
    }
}
