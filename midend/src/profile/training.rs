//! Numbers the sites of a training build, and turns what its run recorded into a profile.

use super::sites::{self, Subject};
use super::{Callee, Function, Layout, Profile, Room, Site, names};
use crate::context::Cx;
use aotc_ir::high::{FuncId, StrId};
use aotc_layout::cell::kind;
use aotc_layout::{object, profile};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// Links a training build with the records that its run leaves.
pub struct Training {
    /// Where the program writes its records, as it sees the file system.
    pub(crate) path: Vec<u8>,
    plan: OnceLock<Plan>,
    addresses: OnceLock<Addresses>,
    /// The hashes of the patterns, whose sites follow the plan's.
    patterns: OnceLock<Vec<u64>>,
}

#[derive(Default)]
struct Plan {
    /// Without counts.
    functions: Vec<Function>,
    indices: FxHashMap<FuncId, usize>,
    /// By their numbers: the index of each site's function, its key, and what it is.
    sites: IndexMap<(usize, String), Subject>,
    numbers: FxHashMap<(FuncId, Subject), u32>,
}

/// What the addresses in the records stand for.
struct Addresses {
    /// With the capacity of each one's instances.
    functions: FxHashMap<u32, (Callee, u8)>,
    /// Only the program's own strings are here, so that no profile holds a key that came from its input.
    strings: FxHashMap<u32, String>,
}

impl std::fmt::Debug for Training {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Training")
    }
}

impl Plan {
    fn new(cx: &Cx) -> Plan {
        let mut plan = Plan::default();
        for (index, names::Identity { id, file, hash }) in names::identities(&cx.program).into_iter().enumerate() {
            let func = cx.generic(id);
            let name = if func.source_bytes == 0 { String::new() } else { cx.program.strings.text(func.name) };
            let literals = sites::literals(func).map(|(key, _, shape)| (key, shape.capacity)).collect();
            plan.functions.push(Function { file: file.into(), name, hash, literals, ..Function::default() });
            plan.indices.insert(id, index);
            for (key, subject) in sites::sites(cx, func) {
                plan.numbers.insert((id, subject), plan.sites.insert_full((index, key), subject).0 as u32);
            }
        }
        plan
    }
}

/// The words that are still to be read.
struct Words<'a>(&'a [u32]);

impl<'a> Words<'a> {
    fn take<const N: usize>(&mut self) -> Option<&'a [u32; N]> {
        let (first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(first)
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let &[length] = self.take()?;
        (0..length).map(|_| item(self)).collect()
    }
}

impl Training {
    pub fn new(path: &[u8]) -> Training {
        Training { path: path.into(), plan: OnceLock::new(), addresses: OnceLock::new(), patterns: OnceLock::new() }
    }

    /// `None` for what is not watched.
    pub(crate) fn number(&self, cx: &Cx, id: FuncId, subject: Subject) -> Option<u32> {
        self.plan.get_or_init(|| Plan::new(cx)).numbers.get(&(id, subject)).copied()
    }

    /// Gives the number of the site that counts the first pattern's searches. The others follow.
    pub(crate) fn number_patterns(&self, cx: &Cx, hashes: Vec<u64>) -> u32 {
        self.patterns.get_or_init(|| hashes);
        self.plan.get_or_init(|| Plan::new(cx)).sites.len() as u32
    }

    /// Takes the addresses of the functions' `Info`s and of the static strings.
    pub(crate) fn locate(&self, cx: &Cx, infos: Vec<(FuncId, u32)>, strings: Vec<(StrId, u32)>) {
        let plan = self.plan.get_or_init(|| Plan::new(cx));
        let builtins: FxHashMap<FuncId, String> =
            names::builtins(&cx.program).into_iter().rev().map(|(name, _, id)| (id, name)).collect();
        let function = |(id, address): (FuncId, u32)| {
            let own = plan.indices.get(&id).copied().map(Callee::Function);
            Some((address, (own.or_else(|| builtins.get(&id).cloned().map(Callee::Builtin))?, cx.capacity_for(id))))
        };
        self.addresses.get_or_init(|| Addresses {
            functions: infos.into_iter().filter_map(function).collect(),
            strings: strings.into_iter().map(|(text, address)| (address, cx.program.strings.text(text))).collect(),
        });
    }

    /// `None` if the records are cut short, or are not those of this build.
    pub fn profile(&self, records: &[u8]) -> Option<Profile> {
        let (plan, addresses) = (self.plan.get()?, self.addresses.get()?);
        let words: Vec<u32> = records.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
        let mut words = Words(&words);
        let recorded = words.list(|words| words.take().map(profile::Site::from_words))?;
        let classes =
            words.list(|words| Some((words.take::<2>()?, words.list(|words| Some(words.take::<1>()?[0]))?)))?;
        let mut constructors = FxHashMap::default();
        for &[info, prototype] in words.list(|words| words.take::<2>())? {
            if let Some(&(Callee::Function(index), capacity)) = addresses.functions.get(&info) {
                constructors.entry((prototype, capacity)).or_insert(index);
            }
        }
        let layout_of = |class: u32| {
            let &(&[header, prototype], ref keys) = classes.get(class as usize)?;
            let capacity = object::capacity(header) as u8;
            let room =
                constructors.get(&(prototype, capacity)).map_or(Room::Slots(capacity), |&by| Room::Constructor(by));
            Some(Layout {
                keys: keys.iter().map(|key| addresses.strings.get(key).cloned()).collect::<Option<_>>()?,
                room,
            })
        };
        let callee_at = |info: u32| addresses.functions.get(&info).map(|found| found.0.clone());

        let (mut functions, mut layouts) = (plan.functions.clone(), IndexSet::new());
        let hashes = self.patterns.get().map_or(&[][..], Vec::as_slice);
        let mut patterns: BTreeMap<u64, u32> = hashes.iter().map(|&hash| (hash, 0)).collect();
        for record in recorded {
            if let Some(index) = (record.number as usize).checked_sub(plan.sites.len()) {
                patterns.insert(*hashes.get(index)?, record.count);
                continue;
            }
            let ((index, key), subject) = plan.sites.get_index(record.number as usize)?;
            let function = &mut functions[*index];
            match subject {
                Subject::Block(_) if key == sites::ENTRY => function.calls = record.count,
                Subject::Block(_) => _ = function.blocks.insert(key.clone(), record.count),
                _ if record.kinds == [0; 4] => {}
                _ => {
                    let profile::Site { count, fractions, others, .. } = record;
                    let (kinds, getter) = (named_kinds(record.kinds), callee_at(record.getter));
                    let mut site = Site { count, kinds, fractions, others, getter, ..Site::default() };
                    for [entry, count] in record.entries.into_iter().filter(|entry| entry[1] > 0) {
                        let listed = match subject {
                            Subject::Receiver(..) => {
                                layout_of(entry).map(|layout| site.layouts.push((layouts.insert_full(layout).0, count)))
                            }
                            _ => callee_at(entry).map(|callee| site.callees.push((callee, count))),
                        };
                        site.others = site.others.saturating_add(if listed.is_some() { 0 } else { count });
                    }
                    function.sites.insert(key.clone(), site);
                }
            }
        }
        // A block that never ran must be told from one that this build does not have.
        for ((index, key), subject) in &plan.sites {
            if matches!(subject, Subject::Block(_)) && key != sites::ENTRY && functions[*index].calls > 0 {
                functions[*index].blocks.entry(key.clone()).or_insert(0);
            }
        }
        functions.iter_mut().filter(|function| function.calls == 0).for_each(|function| function.literals.clear());
        Some(Profile { layouts: layouts.into_iter().collect(), functions, patterns })
    }
}

/// The kinds that the built-ins number for themselves have no lasting names, and all count as records.
fn named_kinds(words: [u32; 4]) -> u128 {
    let kinds = words.into_iter().rev().fold(0, |set, word| set << 32 | u128::from(word));
    let named = super::kind_names().fold(0, |set, (_, kind)| set | 1 << kind);
    kinds & named | u128::from(kinds & !named != 0) << kind::RECORD
}
