//! Replaces global names, such as `process.env.NODE_ENV`, with what `--define` gives for them.

use crate::Diagnostic;
use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::semantic::Scoping;
use oxc::syntax::identifier::is_identifier_name;
use oxc::transformer_plugins::{ReplaceGlobalDefines, ReplaceGlobalDefinesConfig};

pub struct Defines(ReplaceGlobalDefinesConfig);

impl Defines {
    /// Nothing if the list is empty. Of two values for a name, the later counts.
    pub fn new(list: &[(String, String)]) -> Result<Option<Defines>, Vec<Diagnostic>> {
        let fault = |message: String| Diagnostic::in_file("--define", message);
        for (name, value) in list {
            let json = serde_json::from_str::<serde_json::Value>(value);
            // A shell drops quotes, and a variable of the environment is always text.
            let is_sound = match name.starts_with("process.env.") {
                true => json.is_ok() || value == "undefined",
                false => json.is_ok() || value.split('.').all(is_identifier_name),
            };
            if !is_sound {
                let help = format!("to give text, keep the quotes from the shell: --define '{name}=\"{value}\"'");
                return Err(vec![fault(format!("the value of `{name}` is not JSON: {value}")).with_help(help)]);
            }
        }
        let latest_first: Vec<_> = list.iter().rev().cloned().collect();
        match ReplaceGlobalDefinesConfig::new(&latest_first) {
            Ok(config) => Ok((!list.is_empty()).then_some(Defines(config))),
            Err(errors) => Err(errors.iter().map(|error| fault(error.message.to_string())).collect()),
        }
    }

    pub fn apply<'a>(&self, allocator: &'a Allocator, program: &mut Program<'a>, scoping: Scoping) -> Scoping {
        ReplaceGlobalDefines::new(allocator, self.0.clone()).build(scoping, program).scoping
    }
}
