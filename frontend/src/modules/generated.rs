//! Compiles ahead the functions that `Function("a", "return a")` makes from constant text.

use super::Loader;
use crate::scope::{FunctionId, FunctionText};
use crate::{SourceType, parse};
use oxc::ast::ast::{Expression, Statement};

impl<'a> Loader<'_, 'a> {
    pub(super) fn read_function_texts(&mut self) {
        while let Some(text) = self.scopes.function_texts.pop() {
            let function = self.read_function_text(&text);
            self.scopes.compiled_texts.insert(text.node, function);
        }
    }

    /// Fails with the message of a `SyntaxError`.
    fn read_function_text(&mut self, text: &FunctionText) -> Result<FunctionId, String> {
        let (body, params) =
            text.arguments.split_last().map_or(("", &[][..]), |(body, params)| (body.as_str(), params));
        let (prefix, star) = (if text.is_async { "async " } else { "" }, if text.is_generator { "*" } else { "" });
        let head = format!("({prefix}function{star} anonymous({}\n) ", params.join(","));
        let source = self.allocator.alloc_str(&format!("{head}{{\n{body}\n}})"));
        let parsed = parse::parse(self.allocator, "anonymous", source, Some(SourceType::Script), Default::default());
        let program = parsed.map_err(|errors| errors[0].reason())?.program;
        // Each part must be whole, and not close what another opened.
        if let [Statement::ExpressionStatement(statement)] = program.body.as_slice()
            && let Expression::FunctionExpression(function) = statement.expression.without_parentheses()
            && function.body.as_ref().is_some_and(|body| body.span.start as usize == head.len())
        {
            let file = self.out.add_file("anonymous", source);
            let earlier_errors = self.out.errors.len();
            let function = self.scopes.add_generated(self.allocator, self.out, file, function, text.globals);
            return self.out.errors.split_off(earlier_errors).first().map_or(Ok(function), |error| Err(error.reason()));
        }
        Err("Arg string terminates parameters early".to_owned())
    }
}
