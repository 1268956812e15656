//! Says what the optimiser did with each function and line, and why, in a programmer's words.
//!
//! Nearly all of it is read from the finished fast bodies, so it describes the code that runs. The
//! passes note in a [`Journal`] only what cannot be seen there: why a call was not inlined, and what
//! each pass changed.

mod escapes;
mod functions;
mod journal;
mod operations;
mod remarks;
mod sites;
mod words;

pub use journal::Journal;
pub(crate) use journal::{Refusal, finish, note, refuse, watch};

use crate::context::Cx;
use crate::link::lines::Lines;
use crate::{Error, Options, link, speculate};
use aotc_ir::high::{FuncId, Origin, Program, SourceFile};
use aotc_ir::low;
use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

/// What became of a program.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// The program's files, and not those of the built-ins.
    pub files: Vec<File>,
}

#[derive(Clone, Debug)]
pub struct File {
    /// Relative to the entry's folder.
    pub name: String,
    pub text: String,
    /// In the order of the source, with the top level first.
    pub functions: Vec<Function>,
    /// In the order of the source.
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Unique in the program. The symbols of its code have `@` and this number after their names.
    pub number: u32,
    pub name: String,
    pub line: u32,
    /// Its bytes in the file.
    pub span: Range<usize>,
    pub tier: Tier,
    /// The tier and the reason for it, as a phrase.
    pub verdict: String,
    /// Empty unless they were asked for.
    pub stages: Vec<Stage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// It has a fast body.
    Optimised,
    /// It has none of its own, but is part of others.
    Inlined,
    Generic,
}

/// A function's IR after a pass that changed it.
#[derive(Clone, Debug)]
pub struct Stage {
    pub pass: &'static str,
    /// The passes that ran next and changed nothing.
    pub idle_passes: Vec<&'static str>,
    /// Each with the byte offset of its source. For inlined code, that is the function's own call.
    pub lines: Vec<(Option<u32>, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A function that has no fast body.
    Function,
    /// An operation that the runtime carries out, for any operands.
    Generic,
    Allocation,
    Call,
    /// An access through an inline cache.
    Lookup,
    Check,
}

/// A cost that remains in the compiled program.
#[derive(Clone, Debug)]
pub struct Remark {
    pub kind: Kind,
    pub offset: u32,
    pub line: u32,
    pub column: u32,
    /// The function that it is written in.
    pub function: String,
    /// The function whose loop repeats it. Without one, it is paid once for each call.
    pub loop_in: Option<String>,
    pub what: String,
    pub why: String,
    pub help: Option<&'static str>,
    /// How often its source ran, if there is a profile.
    pub runs: Option<u32>,
    /// A rough rank: the cost of its kind, times those runs or an estimate from the loops around it.
    pub weight: u64,
}

/// Optimises the program and explains the result.
///
/// If `has_stages` is given, the functions of the files whose names it accepts get their [`Stage`]s, and the
/// program is linked too.
pub fn explain(
    program: Program,
    options: &Options,
    has_stages: Option<&dyn Fn(&str) -> bool>,
) -> Result<(Explanation, Option<low::Module>), Error> {
    let staged = has_stages.map(|accepts| program.files.iter().map(|file| accepts(&file.name)).collect());
    let journal = Arc::new(Journal::explaining(staged.unwrap_or_default()));
    let mut cx = Cx::new(program, &Options { journal: Some(journal.clone()), ..options.clone() });
    let fast = speculate::fast_bodies(&mut cx);
    cx.check()?;
    let module = has_stages.map(|_| Ok(link::prepare(&mut cx, &fast)?.link(options)?.0)).transpose()?;

    let prediction = journal.take_prediction();
    let lines = cx.program.files.iter().map(|_| OnceCell::new()).collect();
    let review = Review { cx: &cx, fast: &fast, prediction: &prediction, journal: &journal, lines };
    let empty = |file: &SourceFile| File {
        name: file.name.clone(),
        text: file.text.clone(),
        functions: Vec::new(),
        remarks: Vec::new(),
    };
    let mut files: Vec<File> = cx.program.files.iter().map(empty).collect();
    review.add_functions(&mut files);
    review.add_remarks(&mut files);
    files.retain(|file| !file.functions.is_empty());
    for file in &mut files {
        file.functions.sort_by_key(|function| (function.span.start, std::cmp::Reverse(function.span.end)));
        file.remarks.sort_by_key(|remark| (remark.offset, remark.kind));
    }
    Ok((Explanation { files }, module))
}

/// All that the explanation is read from.
struct Review<'a> {
    cx: &'a Cx,
    fast: &'a speculate::FastBodies,
    prediction: &'a crate::predict::Prediction,
    journal: &'a Journal,
    lines: Vec<OnceCell<Lines>>,
}

impl Review<'_> {
    /// The line and the column.
    fn position(&self, origin: Origin) -> (u32, u32) {
        let file = origin.file as usize;
        self.lines[file].get_or_init(|| Lines::new(&self.cx.program.files[file].text)).position(origin.offset)
    }

    fn is_builtin(&self, id: FuncId) -> bool {
        self.cx.program.funcs[id].is_builtin
    }
}
