//! `aotc explain`, and `aotc build --rewrites`.

use crate::arguments::Configuration;
use aotc::{Error, Journal, Options, Selection};
use clap::Args;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Args)]
pub struct Explain {
    /// The file that the program starts in
    entry: PathBuf,
    /// Show every remark, not just the costliest lines
    #[arg(long)]
    all: bool,
    /// Cover the files in node_modules too
    #[arg(long)]
    packages: bool,
    /// Cover only the files whose paths contain this text, in node_modules or not
    #[arg(long, value_name = "TEXT")]
    file: Option<String>,
    /// Write a page with the source beside the IR after each pass and the final code
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    configuration: Configuration,
}

pub fn run(Explain { entry, all, packages, file, html, configuration }: Explain) -> Result<(), Error> {
    let (options, selection) = (configuration.options()?, Selection { all, packages, file });
    match html {
        Some(output) => aotc::explain_html_file(&entry, &output, &options, &selection),
        None => crate::print(&aotc::explain_text(&entry, &options, &selection)?),
    }
}

/// When it is dropped, it reports which functions each optional pass has changed.
pub struct Rewrites(Arc<Journal>);

impl Rewrites {
    pub fn of(options: &mut Options) -> Rewrites {
        Rewrites(options.journal.get_or_insert_default().clone())
    }
}

impl Drop for Rewrites {
    fn drop(&mut self) {
        crate::messages::line(serde_json::Value::from_iter(self.0.rewrites()));
    }
}
