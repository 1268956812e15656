//! Where the bytes of a build went, and what kept each built-in.

use aotc_midend::{Inventory, Owner};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

/// Its `Display` is the text of `aotc build --size-report`. Each list is sorted by size, largest first.
#[derive(Clone, Debug)]
pub struct SizeReport {
    pub total: usize,
    /// They add up to the total.
    pub parts: Vec<(&'static str, usize)>,
    pub modules: Vec<ModuleSize>,
    pub builtins: Vec<BuiltinSize>,
}

#[derive(Clone, Debug, Default)]
pub struct ModuleSize {
    pub name: String,
    pub fast: usize,
    pub generic: usize,
    pub source: usize,
}

#[derive(Clone, Debug)]
pub struct BuiltinSize {
    /// In parentheses for what programs cannot name, such as the routine behind an operator.
    pub name: String,
    /// With the routines, kernel code and tables that it was the first to need.
    pub bytes: usize,
    /// The steps from it back to a place in the program.
    pub kept_by: Vec<String>,
}

impl ModuleSize {
    fn total(&self) -> usize {
        self.fast + self.generic + self.source
    }
}

impl SizeReport {
    /// `code` has the size of each function.
    pub(crate) fn new(inventory: Inventory, code: &[usize], total: usize) -> SizeReport {
        let (mut parts, mut builtins) = (BTreeMap::new(), BTreeMap::new());
        let mut modules = BTreeMap::<String, ModuleSize>::new();
        let funcs = inventory.funcs.into_iter().zip(code).map(|(owner, &bytes)| (owner, bytes, "built-in code"));
        let data = inventory.data.into_iter().map(|(owner, bytes)| (owner, bytes, "built-in tables"));
        for (owner, bytes, builtin_part) in funcs.chain(data) {
            let (part, sum) = match owner {
                Owner::Fast(name) => ("fast bodies", Some(&mut modules.entry(name).or_default().fast)),
                Owner::Generic(name) => ("generic bodies", Some(&mut modules.entry(name).or_default().generic)),
                Owner::Source(name) => ("source text", Some(&mut modules.entry(name).or_default().source)),
                Owner::Builtin(name) => (builtin_part, Some(builtins.entry(name).or_insert(0))),
                Owner::Shared(part) => (part, None),
            };
            sum.into_iter().chain([parts.entry(part).or_insert(0)]).for_each(|sum| *sum += bytes);
        }
        // Wasm leaves out runs of zeros, which lie mostly in objects.
        let known: usize = parts.values().sum();
        parts.entry("static objects").and_modify(|bytes| *bytes = bytes.saturating_sub(known.saturating_sub(total)));
        parts.insert("names, indices and headers", total.saturating_sub(known));

        let kept_by = |name: &String| inventory.reasons.get(name).cloned().unwrap_or_default();
        let mut report = SizeReport {
            total,
            parts: parts.into_iter().filter(|part| part.1 > 0).collect(),
            modules: modules.into_iter().map(|(name, sizes)| ModuleSize { name, ..sizes }).collect(),
            builtins: builtins
                .into_iter()
                .map(|(name, bytes)| BuiltinSize { kept_by: kept_by(&name), name, bytes })
                .collect(),
        };
        report.parts.sort_by_key(|part| Reverse(part.1));
        report.modules.sort_by_key(|module| Reverse(module.total()));
        report.builtins.sort_by_key(|builtin| Reverse(builtin.bytes));
        report
    }
}

/// A file's name may hold control characters, which must not reach a terminal.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

impl fmt::Display for SizeReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{:>9}  Part", "Bytes")?;
        for &(name, bytes) in self.parts.iter().chain([&("in all", self.total)]) {
            writeln!(f, "{bytes:>9}  {name}")?;
        }
        writeln!(f, "\n{:>9} {:>9} {:>9} {:>9}  Module", "Bytes", "Fast", "Generic", "Source")?;
        for module @ ModuleSize { name, fast, generic, source } in &self.modules {
            writeln!(f, "{:>9} {fast:>9} {generic:>9} {source:>9}  {}", module.total(), printable(name))?;
        }
        writeln!(f, "\n{:>9}  Built-in <- what keeps it", "Bytes")?;
        for BuiltinSize { name, bytes, kept_by } in &self.builtins {
            let steps: Vec<String> = [name].into_iter().chain(kept_by).map(|step| printable(step)).collect();
            writeln!(f, "{bytes:>9}  {}", steps.join(" <- "))?;
        }
        Ok(())
    }
}
