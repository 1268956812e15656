//! The page: for each function, a row of columns from its source to its final code.
//!
//! All that comes from the program goes through [`Text`], and only into elements' content. Attributes hold
//! numbers alone, and the style and the script are constants.

use super::{label, summary};
use crate::Target;
use aotc_midend::explain::{File, Function, Kind, Remark, Tier};
use std::collections::BTreeMap;
use std::fmt::{self, Write};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// Displays as HTML that shows the text and means nothing else.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ if c.is_control() && !matches!(c, '\t' | '\n') => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    }
}

/// The parts of a listing of machine code or WebAssembly text, by the function that each one's symbol names.
fn split_code(listing: &str) -> BTreeMap<u32, String> {
    let (mut parts, mut current) = (BTreeMap::<u32, String>::new(), None);
    for line in listing.lines() {
        // Only the heading of a function or of another section is indented so little.
        if line.starts_with("  (") || line.starts_with(|c| c != ' ') {
            let number = |after: &str| after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
            let is_function = line.starts_with("  (func ") || line.ends_with(':');
            current = line.split('@').skip(1).find_map(number).filter(|_| is_function);
        }
        if let Some(number) = current {
            parts.entry(number).or_default().extend([line, "\n"]);
        }
    }
    parts
}

/// The offset at which each line starts, with the line breaks that JavaScript has.
fn line_starts(text: &str) -> Vec<usize> {
    let breaks = text.match_indices(['\n', '\r', '\u{2028}', '\u{2029}']);
    let breaks = breaks.filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    [0].into_iter().chain(breaks.map(|(at, found)| at + found.len())).collect()
}

struct Page<'a> {
    html: String,
    code: BTreeMap<u32, String>,
    target: Target,
    title: &'a str,
}

pub fn page(title: &str, files: &[&File], code: &str, target: Target) -> String {
    let mut page = Page { html: String::new(), code: split_code(code), target, title };
    page.write(files).expect("writing to a string does not fail");
    page.html
}

impl Page<'_> {
    fn write(&mut self, files: &[&File]) -> fmt::Result {
        let title = Text(self.title);
        writeln!(self.html, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(self.html, "<title>aotc explain {title}</title>\n<style>\n{STYLE}</style>\n<h1>{title}</h1>")?;
        writeln!(self.html, "<p>{}. Click a numbered line to mark it in every column.</p>", summary(files))?;
        for file in files {
            writeln!(self.html, "<h2>{}</h2>", Text(&file.name))?;
            let starts = line_starts(&file.text);
            file.functions.iter().try_for_each(|function| self.function(file, &starts, function))?;
        }
        writeln!(self.html, "<script>\n{SCRIPT}</script>\n</html>")
    }

    fn function(&mut self, file: &File, starts: &[usize], function: &Function) -> fmt::Result {
        let Function { number, name, line, tier, verdict, stages, .. } = function;
        let class = if *tier == Tier::Generic { "function generic" } else { "function" };
        write!(self.html, "<details class=\"{class}\"><summary><b>{}</b>", Text(name))?;
        writeln!(self.html, ", line {line}: {}</summary><div class=\"columns\">", Text(verdict))?;
        self.column("source", "", true, |html| source(html, file, starts, function))?;
        for (index, stage) in stages.iter().enumerate() {
            let idle = if stage.idle_passes.is_empty() { "" } else { "then unchanged by " };
            self.column(
                stage.pass,
                &(idle.to_owned() + &stage.idle_passes.join(", ")),
                index + 1 == stages.len(),
                |html| {
                    stage.lines.iter().try_for_each(|(offset, text)| {
                        row(html, offset.map(|offset| starts.partition_point(|&start| start <= offset as usize)), text)
                    })
                },
            )?;
        }
        let code = self.code.remove(number);
        let code = code.as_deref().unwrap_or("None of its own: it is inlined at every call, or is never called.");
        self.column(&self.target.to_string(), "", true, |html| write!(html, "{}", Text(code)))?;
        writeln!(self.html, "</div></details>")
    }

    fn column(
        &mut self,
        heading: &str,
        note: &str,
        is_open: bool,
        content: impl FnOnce(&mut String) -> fmt::Result,
    ) -> fmt::Result {
        let open = if is_open { " open" } else { "" };
        write!(self.html, "<details{open}><summary>{} <small>{}</small></summary><pre>", Text(heading), Text(note))?;
        content(&mut self.html)?;
        writeln!(self.html, "</pre></details>")
    }
}

fn row(html: &mut String, line: Option<usize>, text: &str) -> fmt::Result {
    match line {
        Some(line) => write!(html, "<span data-line={line}>{}</span>", Text(text)),
        None => write!(html, "<span>{}</span>", Text(text)),
    }
}

/// The function's lines, each followed by its remarks.
fn source(html: &mut String, file: &File, starts: &[usize], function: &Function) -> fmt::Result {
    let span = &function.span;
    let first = starts.partition_point(|&start| start <= span.start) - 1;
    for (index, &start) in starts.iter().enumerate().skip(first).take_while(|&(_, &start)| start < span.end) {
        let end = starts.get(index + 1).map_or(span.end, |&next| next.min(span.end));
        let start = start.max(span.start);
        row(html, Some(index + 1), file.text.get(start..end).unwrap_or_default().trim_end())?;
        let from = |offset: usize| file.remarks.partition_point(|remark| (remark.offset as usize) < offset);
        for Remark { kind, what, why, help, .. } in &file.remarks[from(start)..from(end)] {
            let class = if matches!(kind, Kind::Check | Kind::Function) { "remark minor" } else { "remark" };
            write!(html, "<span class=\"{class}\"><b>{}:</b> {}, because {}", label(*kind), Text(what), Text(why))?;
            help.iter().try_for_each(|help| write!(html, "\n<b>help:</b> {}", Text(help)))?;
            html.push_str("</span>");
        }
    }
    Ok(())
}
