//! What the page is told of a cell's names, so that it can tell what a result rests on.

use serde::Serialize;

use crate::notebook::imports;
use crate::script::syntax::{self, NameUsage};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Usage {
    #[serde(flatten)]
    names: NameUsage,
    /// The notebooks that it imports by name.
    imports: Vec<String>,
}

pub(super) fn usage(code: &str) -> Usage {
    let imports = imports::find(&syntax::tidy(code)).into_iter().map(|(name, _)| name).collect();
    Usage { names: syntax::usage(code), imports }
}

/// What the code's first statement changes. It is the one that a cell failed in.
pub(super) fn changed_by_first_statement(code: &str) -> Vec<String> {
    let tokens = syntax::code_tokens(code);
    let Some(first) = syntax::statements(&tokens).into_iter().next() else { return Vec::new() };
    syntax::usage(&code[..tokens[first.end - 1].span.end]).changes.into_iter().collect()
}
