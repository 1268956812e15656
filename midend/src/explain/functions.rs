//! Says of each function whether it has a fast body, and if not, why.

use super::{File, Function, Kind, Remark, Review, Tier, words};
use crate::profile::observed::Heat;
use crate::speculate;
use aotc_ir::Cfg;
use aotc_ir::high::FuncId;
use std::collections::{BTreeMap, BTreeSet};

/// Above that of any one operation, since all of the function's are generic.
const WEIGHT_OF_TOO_LARGE: u64 = 1 << 40;

impl Review<'_> {
    pub(super) fn add_functions(&self, files: &mut [File]) {
        let mut hosts = BTreeMap::<FuncId, BTreeSet<FuncId>>::new();
        for (&owner, func) in &self.fast.bodies {
            func.copies.iter().for_each(|copy| _ = hosts.entry(copy.callee).or_default().insert(owner));
        }
        let mut has_top_level = BTreeSet::new();
        for (id, func) in self.cx.program.funcs.iter().filter(|(_, func)| func.is_traced()) {
            let is_top_level = func.source_bytes == 0 && has_top_level.insert(func.origin.file);
            let file = &mut files[func.origin.file as usize];
            let start = func.origin.offset as usize;
            let span = if is_top_level { 0..file.text.len() } else { start..start + func.source_bytes as usize };
            let ((line, column), name) = (self.position(func.origin), self.name(id));
            let (tier, verdict) = if self.fast.bodies.contains_key(&id) {
                let extent = if self.prediction.hot.contains(id) { "" } else { " in its loops" };
                (Tier::Optimised, format!("optimised{extent}"))
            } else if let Some(hosts) = hosts.get(&id) {
                let names = hosts.iter().map(|&host| self.function(host));
                (Tier::Inlined, format!("inlined into {}", words::list(names, "and")))
            } else {
                let (why, help) = self.why_generic(id);
                if help.is_some() || !is_top_level {
                    file.remarks.push(Remark {
                        kind: Kind::Function,
                        offset: func.origin.offset,
                        line,
                        column,
                        function: self.function(id),
                        loop_in: None,
                        what: "it is not optimised".into(),
                        why: why.into(),
                        help,
                        runs: None,
                        weight: if help.is_some() { WEIGHT_OF_TOO_LARGE } else { 0 },
                    });
                }
                (Tier::Generic, format!("not optimised, because {why}"))
            };
            let stages = self.journal.take_stages(id);
            file.functions.push(Function { number: id.as_u32(), name, line, span, tier, verdict, stages });
        }
    }

    /// There is help only where the reason costs time.
    fn why_generic(&self, id: FuncId) -> (&'static str, Option<&'static str>) {
        if !self.cx.is_enabled("speculate") {
            return ("optimisation is switched off", None);
        } else if self.prediction.observed.heat(id) == Some(Heat::Cold) {
            return ("it took next to no time in the profile's run", None);
        } else if !self.prediction.funcs.contains_key(&id) {
            return ("aotc found no call of it", None);
        }
        let body = &self.cx.generic(id).body;
        if !self.prediction.hot.contains(id) && Cfg::new(body).loops.is_empty() {
            ("it has no loop, and no loop or recursion seems to call it", None)
        } else if speculate::is_too_large(body) {
            ("it is too large", Some("move its loops, or its busiest parts, into functions of their own"))
        } else {
            ("only code that seems to run rarely calls it", None)
        }
    }
}
